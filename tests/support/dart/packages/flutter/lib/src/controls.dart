// Fake Material controls. Each has those inner widgets of the real one that the host distinguishes.
import 'widgets/framework.dart';

typedef Handler = void Function()?;

class TextSpan {
  TextSpan(this._text);
  final String _text;
  String toPlainText() => _text;
}

class RichText extends Widget {
  RichText(String data, {super.rect}) : text = TextSpan(data);
  final TextSpan text;
}

class Text extends Widget {
  Text(this.data, {super.key, super.rect}) : super(children: [RichText(data)]);
  final String data;
}

class GestureDetector extends Widget {
  GestureDetector({this.onTap, this.onLongPress, super.key, super.rect, super.children});
  final Handler onTap, onLongPress;
  final Handler onDoubleTap = null;
}

class InkWell extends Widget {
  InkWell(this.onTap, List<Widget> children, {this.onLongPress})
    : super(children: [GestureDetector(onTap: onTap, onLongPress: onLongPress, children: children)]);
  final Handler onTap, onLongPress;
  final Handler onDoubleTap = null;
}

class ElevatedButton extends Widget {
  ElevatedButton(String text, this.onPressed, {Handler onLongPress, super.key, super.rect})
    : super(children: [InkWell(onPressed, [Text(text)], onLongPress: onLongPress)]);
  final Handler onPressed;
  bool get enabled => onPressed != null;
}

class IconButton extends Widget {
  IconButton(this.tooltip, this.onPressed, {super.rect}) : super(children: [InkWell(onPressed, [RichText('\ue145')])]);
  final String tooltip;
  final Handler onPressed;
}

class ListTile extends Widget {
  ListTile(String title, Handler onTap, {super.rect}) : super(children: [InkWell(onTap, [Text(title)])]);
  final enabled = true;
}

class Switch extends Widget {
  Switch(this.value, this.onChanged, {super.key, super.rect})
    : super(children: [GestureDetector(onTap: () => onChanged!(!value))]);
  final bool value;
  final void Function(bool)? onChanged;
}

class AlertDialog extends Widget {
  AlertDialog({super.rect, super.children});
}

class TextEditingController {
  static TextEditingController? focused;
  String text = '';
  bool get hasFocus => focused == this;
}

class EditableText extends Widget {
  EditableText(this.controller, this.obscureText) : super(children: [Scrollable(ScrollPosition(0, 'right'), [])]);
  final TextEditingController controller;
  final bool obscureText;
  TextEditingController get focusNode => controller;
}

class TextField extends Widget {
  TextField(this.labelText, this.controller, {bool obscureText = false, super.key, super.rect})
    : super(
        children: [
          GestureDetector(
            onTap: () => TextEditingController.focused = controller,
            children: [Text(labelText), EditableText(controller, obscureText)],
          ),
        ],
      );
  final String labelText;
  final TextEditingController controller;
  final enabled = true;
  TextField get decoration => this;
}

class ScrollPosition {
  ScrollPosition(this.maxScrollExtent, [String direction = 'down']) : axisDirection = 'AxisDirection.$direction';
  final double maxScrollExtent;
  final String axisDirection;
  final hasPixels = true, hasContentDimensions = true;
  double extentBefore = 0;
  double get extentAfter => maxScrollExtent - extentBefore;
}

class Scrollable extends Widget {
  Scrollable(this.position, List<Widget> children) : super(children: children);
  final ScrollPosition position;

  @override
  Scrollable get state => this;
}

class ListView extends Widget {
  ListView(ScrollPosition position, List<Widget> rows, {super.key, super.rect})
    : super(children: [Scrollable(position, rows)]);
}
