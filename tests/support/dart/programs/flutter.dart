// A fake of `flutter run --machine`, with its events (flutter_tools' doc/daemon.md) and its services (vmservice.dart).
import 'dart:async';
import 'dart:convert';
import 'dart:io';

void printEvent(String event, Map<String, Object?> params) => print(jsonEncode([{'event': event, 'params': params}]));

Future<void> main(List<String> arguments) async {
  String? getOption(String name) =>
      arguments.where((argument) => argument.startsWith('--$name=')).firstOrNull?.split('=').last;
  if (arguments.take(2).join(' ') != 'run --machine') exit(64);
  if (getOption('device-id') case final device? when device != 'phone') {
    stderr.writeln("No supported devices found with name or id matching '$device'.");
    exit(1);
  }
  print('Resolving dependencies...');
  printEvent('app.start', {'appId': 'one', 'directory': Directory.current.path});
  printEvent('app.progress', {'appId': 'one', 'id': '0', 'message': 'Running Gradle task'});

  final port = getOption('host-vmservice-port')!;
  final app = await Process.start(Platform.resolvedExecutable, ['run', '--enable-vm-service=$port', 'lib/main.dart']);
  app.stderr.listen(stderr.add);
  app.exitCode.then(exit);
  // The real tool exits on `app.stop`, and at the end of its standard input.
  stdin.transform(utf8.decoder).transform(LineSplitter()).listen((line) {
    if (jsonDecode(line) case [{'method': 'app.stop', 'params': {'appId': 'one'}}]) {
      printEvent('app.stop', {'appId': 'one'});
      app.kill();
    }
  }, onDone: app.kill);

  final output = app.stdout.transform(utf8.decoder).asBroadcastStream()..listen(null);
  final uriMatch = await output.map(RegExp(r'listening on http(\S+)').firstMatch).firstWhere((match) => match != null);
  final uri = 'ws${uriMatch![1]}ws';
  final tool = VmServiceProvider(await WebSocket.connect(uri));
  await tool.registerServices();
  printEvent('app.debugPort', {'appId': 'one', 'port': int.parse(port), 'wsUri': uri});
  printEvent('app.started', {'appId': 'one'});
}

class VmServiceProvider {
  VmServiceProvider(this._socket) {
    _socket.listen((text) {
      final message = jsonDecode(text);
      if (message['method'] == null) {
        _pendingCalls.remove(message['id'])!.complete(message['result']);
      } else {
        _handleRequest(message);
      }
    });
  }

  final WebSocket _socket;
  final _pendingCalls = <Object, Completer<dynamic>>{};
  var _lastRequestId = 0;
  String? _engineIsolateId;

  Future<void> registerServices() async {
    while (_engineIsolateId == null) {
      await Future<void>.delayed(Duration(milliseconds: 20));
      for (final isolateRef in (await _callVm('getVM', {}))['isolates']) {
        final isolate = await _callVm('getIsolate', {'isolateId': isolateRef['id']});
        final List<dynamic>? extensions = isolate?['extensionRPCs'];
        if (extensions?.contains('ext.engine.restart') ?? false) _engineIsolateId = isolateRef['id'];
      }
    }
    for (final service in ['reloadSources', 'hotRestart']) {
      await _callVm('registerService', {'service': service, 'alias': 'Flutter Tools'});
    }
  }

  Future<dynamic> _callVm(String method, Map<String, Object?> params) {
    _socket.add(jsonEncode({'jsonrpc': '2.0', 'id': ++_lastRequestId, 'method': method, 'params': params}));
    return (_pendingCalls[_lastRequestId] = Completer()).future;
  }

  /// As in the real tool, the compiler's message is printed and is not in the error response.
  Future<void> _handleRequest(dynamic request) async {
    stderr.writeln('Performing ${request['method']}');
    final report = await _callVm('reloadSources', {'isolateId': _engineIsolateId});
    final isOk = report['success'] == true;
    if (!isOk) stderr.writeln(report['notices'][0]['message']);
    if (isOk && request['method'] == 'hotRestart') {
      await _callVm('ext.engine.restart', {'isolateId': _engineIsolateId});
    }
    _socket.add(
      jsonEncode({
        'jsonrpc': '2.0',
        'id': request['id'],
        if (isOk) 'result': {'type': 'Success'} else 'error': {'code': -32603, 'message': 'Unable to reload sources'},
      }),
    );
  }
}
