// A fake of Flutter's framework. It has the same names and tree structure, but no engine and no layout.

const screen = Rect(0, 0, 390, 844);

class Offset {
  const Offset(this.dx, this.dy);
  static const zero = Offset(0, 0);
  final double dx, dy;
}

class Rect {
  const Rect(this.x, this.y, this.width, this.height);
  final double x, y, width, height;
  Offset get center => Offset(x + width / 2, y + height / 2);
  bool contains(Offset point) => point.dx >= x && point.dx < x + width && point.dy >= y && point.dy < y + height;
}

class ValueKey<T> {
  const ValueKey(this.value);
  final T value;
}

class RenderObject {}

class RenderBox extends RenderObject {
  RenderBox(this.size);
  final Rect size;
  final attached = true, hasSize = true;
  Offset localToGlobal(Offset point) => Offset(size.x + point.dx, size.y + point.dy);
}

class Widget {
  /// A widget with no `rect` fills its parent.
  Widget({String? key, this.rect, this.children = const []}) : key = key == null ? null : ValueKey<String>(key);
  final ValueKey<Object>? key;
  final Rect? rect;
  final List<Widget> children;
  Object? get state => null;

  /// The number of leading children that are offstage.
  int get skipCount => 0;
}

class Element {
  factory Element(Widget widget, Rect parentRect) {
    final rect = widget.rect ?? parentRect;
    return widget.state == null ? Element._(widget, rect) : StatefulElement._(widget, rect);
  }
  Element._(this.widget, this.rect) : children = [for (final child in widget.children) Element(child, rect)];

  final Widget widget;
  final Rect rect;
  final List<Element> children;
  RenderObject? get renderObject => RenderBox(rect);
  Iterable<Element> get selfAndDescendants => [this, for (final child in children) ...child.selfAndDescendants];
  void debugVisitOnstageChildren(void Function(Element) visit) => children.skip(widget.skipCount).forEach(visit);

  /// Returns the topmost widget at `point`, followed by its ancestors.
  List<Widget> hitTest(Offset point) {
    if (!rect.contains(point)) return [];
    for (final child in children.skip(widget.skipCount).toList().reversed) {
      final path = child.hitTest(point);
      if (path.isNotEmpty) return [...path, widget];
    }
    return [widget];
  }
}

class StatefulElement extends Element {
  StatefulElement._(super.widget, super.rect) : super._();
  Object get state => widget.state!;
}

class WidgetsBinding {
  static final instance = WidgetsBinding();
  Widget Function()? build;
  Element? get rootElement => build == null ? null : Element(Widget(children: [build!()]), screen);
}
