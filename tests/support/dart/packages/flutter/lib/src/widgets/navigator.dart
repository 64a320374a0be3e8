// The host compiles its tree extension in the scope of this library, so entry must import no more than Flutter's does.
import 'dart:convert';
import 'dart:developer' as developer;

import 'framework.dart';

class RouteSettings {
  RouteSettings(this.name);
  final String? name;
}

class Route {
  Route(String? name, this.build) : settings = RouteSettings(name);
  final RouteSettings settings;
  final Widget Function() build;
}

class PopupRoute extends Route {
  PopupRoute(Widget Function() build) : super(null, build);
}

class _RouteEntry {
  _RouteEntry(this.route);
  final Route route;
  final isPresent = true;
}

class NavigatorState {
  final _history = <_RouteEntry>[];
  void push(Route route) => _history.add(_RouteEntry(route));
  bool canPop() => _history.length > 1;
  void pop() => _history.removeLast();
}

class BlockSemantics extends Widget {}

class Navigator extends Widget {
  Navigator(this.state)
    : super(children: [for (final entry in state._history) ...[BlockSemantics(), entry.route.build()]]);

  @override
  final NavigatorState state;

  @override
  int get skipCount => 2 * state._history.lastIndexWhere((entry) => entry.route is! PopupRoute);
}
