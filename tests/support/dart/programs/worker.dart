// A Dart program without Flutter. The extension `ext.worker.run` executes its parameter `command`.
import 'dart:async';
import 'dart:convert';
import 'dart:developer';
import 'dart:io';
import 'dart:isolate';

var callCount = 0;

String getGreeting() => 'hello';

void main() {
  RawReceivePort();
  registerExtension('ext.worker.run', (_, parameters) async {
    final text = parameters['text'] ?? '';
    switch (parameters['command']) {
      case 'print':
        print(text);
      case 'write_bytes':
        for (final byte in utf8.encode(text)) {
          stdout.add([byte]);
          await stdout.flush();
        }
      case 'log':
        log(text, name: 'worker', level: int.parse(parameters['level'] ?? '0'));
      case 'log_error':
        log('Checkout failed', level: 1000, error: StateError(text), stackTrace: StackTrace.current);
      case 'write_stderr':
        stderr.writeln('$text\n${StackTrace.current}');
        await stderr.flush();
      case 'throw':
        Timer.run(() => throw StateError(text));
    }
    return ServiceExtensionResponse.result(jsonEncode({'greeting': getGreeting(), 'callCount': ++callCount}));
  });
  print('ready');
}
