// A fake of flutter_skill 0.9.36. It has the extensions that the host calls, with that version's defects.
import 'package:flutter/material.dart';

typedef _Json = Map<String, Object?>;

class FlutterSkillBinding {
  static void ensureInitialized() {
    final errors = <Map<String, String>>[];
    FlutterError.onError = (error, stack) => errors.add({'error': '$error', 'stack': '$stack'});

    _registerMethod('getErrors', (_) => {'errors': errors});
    _registerMethod('getWidgetTree', (params) => {'tree': _buildTree(_root, int.parse(params['maxDepth'] ?? '10'))});
    _registerMethod('interactiveStructured', (_) => {'data': {'elements': _findControls().keys.toList()}});
    // The real one searches for widgets that are routes, and no widget is.
    _registerMethod('getNavigationStack', (_) => {'stack': []});
    _registerMethod('screenshot', (params) {
      return {'image': encodeScreenshot(double.parse(params['quality']!).clamp(0.1, 1))};
    });
    _registerMethod('disableIndicators', (_) => _logSuccess('Test indicators disabled'));
    _registerMethod('tapAt', (params) => _pressPoint(_parsePoint(params, 'x', 'y')));
    _registerMethod('longPressAt', (params) => _pressPoint(_parsePoint(params, 'x', 'y'), isLongPress: true));
    _registerMethod('swipeCoordinates', (params) {
      return _dragPointer(_parsePoint(params, 'startX', 'startY'), _parsePoint(params, 'endX', 'endY'));
    });
    _registerMethod('swipe', (params) {
      final distance = double.parse(params['distance']!) * (params['direction'] == 'up' ? -1 : 1);
      return _dragPointer(screen.center, Offset(screen.center.dx, screen.center.dy + distance));
    });
    _registerMethod('tap', (params) {
      final target = _root.selfAndDescendants.firstWhere((element) => element.widget.key?.value == params['key']);
      if (target.widget case ElevatedButton(:final onPressed?)) onPressed();
      return _pressPoint(target.rect.center);
    });
    _registerMethod('enterText', (params) {
      final field = _findControls().entries.where((entry) => entry.key['ref'] == params['ref']).firstOrNull?.value;
      if (field != null) _pressPoint(field.rect.center);
      final controller = (field?.widget as TextField?)?.controller ?? TextEditingController.focused;
      controller?.text = params['text']!;
      final method = field != null ? 'ref_id' : controller != null ? 'focused_field' : 'system_channel';
      return {..._logSuccess('Entered text "${params['text']}"'), 'method': method, 'enteredText': params['text']};
    });
    _registerMethod('goBack', (_) {
      final navigator = _findWidgets<Navigator>(_root).first.state;
      final canPop = navigator.canPop();
      if (canPop) navigator.pop();
      return {'success': canPop};
    });
  }
}

Element get _root => WidgetsBinding.instance.rootElement!;

Iterable<T> _findWidgets<T>(Element root) => root.selfAndDescendants.map((element) => element.widget).whereType<T>();

void _registerMethod(String name, _Json Function(Map<String, String>) handler) =>
    registerJsonExtension('ext.flutter.flutter_skill.$name', handler);

Offset _parsePoint(Map<String, String> params, String xName, String yName) =>
    Offset(double.parse(params[xName]!), double.parse(params[yName]!));

_Json _logSuccess(String message) {
  print('Flutter Skill: $message');
  return {'success': true};
}

_Json _pressPoint(Offset point, {bool isLongPress = false}) {
  Handler getHandler(GestureDetector detector) => (isLongPress ? detector.onLongPress : null) ?? detector.onTap;
  try {
    _root.hitTest(point).whereType<GestureDetector>().map(getHandler).nonNulls.firstOrNull?.call();
  } catch (error, stack) {
    FlutterError.onError(error, stack);
  }
  return _logSuccess('Tap completed');
}

_Json _dragPointer(Offset start, Offset end) {
  const touchSlop = 18;
  final deltaY = start.dy - end.dy;
  if (deltaY.abs() <= touchSlop && (start.dx - end.dx).abs() <= touchSlop) return _pressPoint(start);
  if (_root.hitTest(start).whereType<Scrollable>().firstOrNull?.position case final position?) {
    final offset = position.extentBefore + deltaY - touchSlop * deltaY.sign;
    position.extentBefore = offset.clamp(0, position.maxScrollExtent);
  }
  return _logSuccess('Swipe completed');
}

/// The tree includes offstage pages.
_Json _buildTree(Element element, int remainingDepth) => {
  'type': '${element.widget.runtimeType}',
  'key': ?element.widget.key?.value,
  if (element.widget case Text(:final data)) 'text': data,
  'size': {'width': element.rect.width, 'height': element.rect.height},
  'position': {'x': element.rect.x, 'y': element.rect.y},
  if (remainingDepth > 0) 'children': [for (final child in element.children) _buildTree(child, remainingDepth - 1)],
};

Map<_Json, Element> _findControls() => {
  for (final (index, element) in _root.selfAndDescendants.indexed)
    if (_readControlState(element) case final state?)
      {
        'ref': 'element[$index]',
        'type': '${element.widget.runtimeType}',
        'bounds': {
          'x': element.rect.x.round(),
          'y': element.rect.y.round(),
          'w': element.rect.width.round(),
          'h': element.rect.height.round(),
        },
        ...state,
      }: element,
};

/// Returns null if `element` is not interactive.
_Json? _readControlState(Element element) {
  final text = _findWidgets<RichText>(element).firstOrNull?.text.toPlainText();
  return switch (element.widget) {
    ElevatedButton(:final enabled) => {'text': text, 'enabled': enabled},
    TextField(:final labelText, :final controller) => {'label': labelText, 'value': controller.text},
    Switch(:final value) => {'value': value},
    IconButton() || ListTile() || InkWell(onTap: _?) || GestureDetector(onTap: _?) => {'text': text},
    _ => null,
  };
}
