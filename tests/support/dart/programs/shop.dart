// An app for the fake Flutter. With the argument `stock`, it does not initialize the flutter_skill package.
import 'dart:developer';

import 'package:flutter/material.dart';
import 'package:flutter_skill/flutter_skill.dart';

void main(List<String> arguments) => runEngine(startApp, arguments);

void startApp(List<String> arguments) {
  if (!arguments.contains('stock')) FlutterSkillBinding.ensureInitialized();
  runApp(() => Navigator(shop.navigator));
  registerJsonExtension('ext.shop.state', (_) {
    return {'events': shop.events, 'note': shop.note.text, 'objectGroupCount': objectGroups.length};
  });
  registerJsonExtension('ext.shop.reset', (_) {
    shop = Shop();
    return {};
  });
  registerJsonExtension('ext.shop.fail', (_) {
    FlutterError.onError(StateError('no stock'), StackTrace.current);
    return {};
  });
  print('ready');
}

var shop = Shop();

Rect getRowRect(num index) => Rect(16, 40.0 + 50 * index, 358, 48);

class Shop {
  Shop() {
    TextEditingController.focused = null;
    navigator.push(Route('/', buildHomePage));
  }

  final navigator = NavigatorState(), listPosition = ScrollPosition(50 * 50 - 500), events = <String>[];
  final note = TextEditingController(), password = TextEditingController()..text = 'typed by a person';
  var count = 0, remember = false;

  void recordLongPress() => events.add('long press');

  Widget buildHomePage() => GestureDetector(
    onTap: () => TextEditingController.focused = null,
    children: [
      Text('Welcome', key: 'title', rect: getRowRect(0)),
      TextField('Note', note, rect: getRowRect(1)),
      TextField('Password', password, obscureText: true, key: 'password', rect: getRowRect(2)),
      Switch(remember, (value) => remember = value, key: 'remember', rect: getRowRect(3)),
      ElevatedButton('Add', () => count++, onLongPress: recordLongPress, key: 'add', rect: getRowRect(4)),
      Text('Count: $count', key: 'count', rect: getRowRect(5)),
      ElevatedButton('Pay', null, rect: getRowRect(6)),
      ElevatedButton('Items', () => navigator.push(Route('/items', buildItemsPage)), rect: getRowRect(7)),
      ElevatedButton('Delete', () => navigator.push(PopupRoute(buildDialog)), rect: getRowRect(8)),
      ElevatedButton('Throw', () => throw StateError('no stock'), rect: getRowRect(9)),
      ElevatedButton('Break', debugger, rect: getRowRect(10)),
      IconButton('Share', () => events.add('shared'), rect: getRowRect(11)),
    ],
  );

  Widget buildDialog() => AlertDialog(
    rect: Rect(0, 190, 390, 200),
    children: [Text('Delete all?', rect: getRowRect(3)), ElevatedButton('Cancel', navigator.pop, rect: getRowRect(4))],
  );

  Widget buildItemsPage() => Widget(
    children: [
      ListView(key: 'items', rect: Rect(0, 40, 390, 500), listPosition, [
        for (var index = 0; index < 50; index++)
          if ((50 * index - listPosition.extentBefore - 250).abs() < 450)
            ListTile(
              'Item $index',
              () => events.add('item $index'),
              rect: getRowRect(index - listPosition.extentBefore / 50),
            ),
      ]),
    ],
  );
}
