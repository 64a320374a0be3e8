// The inspector's service extensions, with the parameters and replies of Flutter's widget_inspector.dart.
import 'dart:convert';
import 'dart:developer';
import 'dart:io';

import 'controls.dart';
import 'widgets/framework.dart';
import 'widgets/navigator.dart';

/// The object groups that have not been disposed.
final objectGroups = <String>{};

void registerJsonExtension(String name, Map<String, Object?> Function(Map<String, String>) handler) =>
    registerExtension(name, (_, params) async => ServiceExtensionResponse.result(jsonEncode(handler(params))));

void registerInspector() {
  void registerMethod(String name, Object? Function(Map<String, String>) handler) =>
      registerJsonExtension('ext.flutter.inspector.$name', (params) => {'result': handler(params)});

  registerMethod('getRootWidgetSummaryTreeWithPreviews', (params) {
    objectGroups.add(params['groupName']!);
    return _buildSummaryTree(WidgetsBinding.instance.rootElement!);
  });
  registerMethod('getRootWidget', (params) {
    objectGroups.add(params['objectGroup']!);
    return {'valueId': 'inspector-0'};
  });
  registerMethod('getLayoutExplorerNode', (params) {
    int.parse(params['subtreeDepth']!);
    return params['id'] != 'inspector-0' ? {} : {'size': {'width': '${screen.width}', 'height': '${screen.height}'}};
  });
  registerMethod('screenshot', (params) {
    final scale = double.parse(params['width']!) / screen.width;
    final maxScale = double.parse(params['maxPixelRatio'] ?? '1');
    return params['id'] != 'inspector-0' ? null : encodeScreenshot(scale.clamp(0, maxScale));
  });
  registerMethod('disposeGroup', (params) => objectGroups.remove(params['objectGroup']!));
}

/// Returns only the widgets that the app's own code created.
Map<String, Object?> _buildSummaryTree(Element element) {
  final widget = element.widget, key = widget.key?.value;
  final Iterable<Element> children = switch (widget) {
    ElevatedButton() || ListTile() => element.selfAndDescendants.where((descendant) => descendant.widget is Text),
    Text() || TextField() || Switch() || IconButton() => [],
    ListView() => element.children.single.children,
    _ => element.children.where((child) => child.widget is! BlockSemantics),
  };
  return {
    'description': '${widget.runtimeType}${key == null ? '' : "-[<'$key'>]"}',
    'widgetRuntimeType': '${widget.runtimeType}',
    'valueId': 'inspector-0',
    if (widget is Text) 'textPreview': widget.data,
    if (children.isNotEmpty) 'children': children.map(_buildSummaryTree).toList(),
  };
}

/// Returns a black PNG of the screen's size times `scale`, in base64.
String encodeScreenshot(double scale) {
  List<int> encodeInt32(int value) => [value >> 24 & 255, value >> 16 & 255, value >> 8 & 255, value & 255];
  List<int> encodeChunk(String name, List<int> data) {
    final body = [...name.codeUnits, ...data], zipped = gzip.encode(body);
    return [...encodeInt32(data.length), ...body, ...zipped.sublist(zipped.length - 8, zipped.length - 4).reversed];
  }

  final width = (screen.width * scale).round(), height = (screen.height * scale).round();
  return base64.encode([
    ...[137, 80, 78, 71, 13, 10, 26, 10],
    ...encodeChunk('IHDR', [...encodeInt32(width), ...encodeInt32(height), 8, 0, 0, 0, 0]),
    ...encodeChunk('IDAT', zlib.encode(List.filled((width + 1) * height, 0))),
    ...encodeChunk('IEND', []),
  ]);
}
