// An expression that the host compiles in the scope of Flutter's navigator.dart. It registers a service extension that
// reads the onstage widgets and the routes, and changes nothing.
// The host joins the lines and drops those that start with `//`, so every comment must be on a line of its own.
developer.registerExtension('ext.mobile_bridge.survey', (_, parameters) async {
  final rolesByType = jsonDecode(parameters['roles']!) as Map<String, dynamic>;
  final widgets = <Map<String, Object?>>[];
  final routes = <String>[];

  Map<String, bool>? readScrollDirections(dynamic position) {
    if (!position.hasPixels || !position.hasContentDimensions) return null;
    const opposites = {'down': 'up', 'up': 'down', 'right': 'left', 'left': 'right'};
    final forward = '${position.axisDirection}'.split('.').last;
    return {opposites[forward]!: position.extentBefore >= 1, forward: position.extentAfter >= 1};
  }

  // navigator.dart does not import these widget classes, so they are matched by name and read dynamically.
  Map<String, Object?> readProperties(String type, dynamic widget, dynamic state) {
    switch (type) {
      case 'RichText':
        return {'text': widget.text.toPlainText()};
      case 'TextField':
        return {
          'label': widget.decoration?.labelText ?? widget.decoration?.hintText,
          'enabled': widget.enabled ?? widget.decoration?.enabled ?? true,
        };
      case 'CupertinoTextField':
        return {'label': widget.placeholder, 'enabled': widget.enabled ?? true};
      case 'EditableText':
        return {
          'secure': widget.obscureText,
          'filled': widget.controller.text.isNotEmpty,
          'value': widget.obscureText ? null : widget.controller.text,
          'focused': widget.focusNode.hasFocus,
        };
      case 'IconButton' || 'FloatingActionButton':
        return {'label': widget.tooltip, 'enabled': widget.onPressed != null};
      case 'ListTile':
        return {'enabled': widget.enabled};
      case 'Slider':
        return {'value': widget.value, 'min': widget.min, 'max': widget.max, 'enabled': widget.onChanged != null};
      case 'Scrollable':
        return {'can_scroll': readScrollDirections(state.position)};
    }
    return switch (rolesByType[type]) {
      'button' => {'enabled': widget.enabled},
      'touchable' => {'tappable': widget.onTap != null || widget.onLongPress != null || widget.onDoubleTap != null},
      'switch' || 'checkbox' => {'value': widget.value, 'enabled': widget.onChanged != null},
      'select' => {'enabled': widget.onChanged != null},
      'progress' => {'value': widget.value},
      _ => {},
    };
  }

  Map<String, int>? readBounds(RenderObject? box) {
    if (box is! RenderBox || !box.attached || !box.hasSize) return null;
    final origin = box.localToGlobal(Offset.zero);
    final bounds = {'x': origin.dx, 'y': origin.dy, 'width': box.size.width, 'height': box.size.height};
    if (!bounds.values.every((value) => value.isFinite)) return null;
    return bounds.map((name, value) => MapEntry(name, value.round()));
  }

  void visitElement(Element element, int depth) {
    final type = '${element.widget.runtimeType}'.split('<').first;
    final key = element.widget.key;
    final stringKey = key is ValueKey<String> ? key.value : null;
    final state = element is StatefulElement ? element.state : null;
    if (state is NavigatorState) {
      for (final entry in state._history) {
        if (entry.isPresent && entry.route is! PopupRoute) routes.add(entry.route.settings.name ?? 'unnamed');
      }
    }
    if (widgets.isEmpty || stringKey != null || rolesByType.containsKey(type)) {
      final bounds = readBounds(element.renderObject);
      if (bounds != null) {
        final properties = readProperties(type, element.widget, state);
        widgets.add({'depth': depth, 'type': type, 'key': stringKey, 'bounds': bounds, ...properties});
      }
    }
    element.debugVisitOnstageChildren((child) => visitElement(child, depth + 1));
  }

  final root = WidgetsBinding.instance.rootElement;
  if (root != null) visitElement(root, 0);
  return developer.ServiceExtensionResponse.result(jsonEncode({'widgets': widgets, 'routes': routes}));
})
