import 'dart:developer';
import 'dart:isolate';

import 'src/inspector.dart';
import 'src/widgets/framework.dart';

export 'src/controls.dart';
export 'src/inspector.dart';
export 'src/widgets/framework.dart';
export 'src/widgets/navigator.dart';

/// Runs `main` in a separate isolate, which a hot restart replaces.
Future<void> runEngine(void Function(List<String>) main, List<String> arguments) async {
  RawReceivePort();
  var isolate = Isolate.spawn(main, arguments, debugName: 'main');
  registerExtension('ext.engine.restart', (_, _) async {
    (await isolate).kill(priority: Isolate.immediate);
    await (isolate = Isolate.spawn(main, arguments, debugName: 'main'));
    return ServiceExtensionResponse.result('{}');
  });
}

void runApp(Widget Function() build) {
  RawReceivePort();
  WidgetsBinding.instance.build = build;
  registerInspector();
}

class FlutterError {
  static void Function(Object, StackTrace) onError = (error, stack) => postEvent('Flutter.Error', {
    'errorsSinceReload': 0,
    'renderedErrorText':
        '══╡ EXCEPTION CAUGHT BY GESTURE ╞══\n'
        'The following error was thrown while handling a gesture:\n$error\n\n'
        'When the exception was thrown, this was the stack:\n$stack════',
  });
}
