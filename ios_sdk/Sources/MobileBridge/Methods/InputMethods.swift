#if MOBILE_BRIDGE
import Foundation

/// The methods that type text and set the values of controls.
struct InputMethods: MethodGroup {
    private static let maxListedChoiceCount = 20

    let actionRunner: ActionRunner
    let redactor: SecretRedactor

    var methods: [String: MethodHandler] { ["enter_text": enterText, "set_value": setValue, "press_key": pressKey] }

    private func enterText(_ params: Params) async throws -> Json.Object {
        let text = try params.requireString("text")
        let selector = try params.removing("text").getSelector()
        let element = try await actionRunner.run { context in
            let node = try requireField(selector, in: context)
            // Before the input is delivered, because a listener may log the text immediately.
            if node.element.secure { redactor.addSecret(text) }
            if let onText = node.inputHandlers?.onText {
                onText(text)
            } else {
                try context.toolkit.enterText(text, in: node)
            }
            return context.rereadElement(of: node)
        }
        var result = ActionRunner.makeResult(element)
        result["value"] = element.content.map(Json.string)
        return result
    }

    /// Returns the field that `selector` matches, or the focused field if `selector` is nil.
    @MainActor
    private func requireField(_ selector: Selector?, in context: ActionContext) throws -> TreeNode {
        guard let selector else {
            guard let node = context.tree.focusedNode, !node.element.covered else {
                throw Refusal(.noFocus, "no field has the focus; pass a selector")
            }
            return node
        }
        let node = try context.checker.requireNode(selector, for: .enterText)
        guard node.element.actions.contains(.enterText) else {
            throw Refusal(.unsupported, node.element, "does not accept text")
        }
        // Typing into the focused field needs no touch, so the keyboard may cover it.
        try context.checker.requireTouchPoint(on: node, ignoresKeyboard: node.element.focused)
        return node
    }

    private func pressKey(_ params: Params) async throws -> Json.Object {
        let text = try params.requireString("key")
        let key: Key
        if let name = Key.Name(rawValue: text.lowercased()) {
            key = .named(name)
        } else if text.count == 1 {
            key = .character(text)
        } else {
            let names = Key.Name.allCases.map(\.rawValue).joined(separator: ", ")
            throw RpcError.invalidParams("key must be one character, or one of \(names).")
        }
        try await actionRunner.run { try $0.toolkit.pressKey(key, in: $0.tree) }
        return [:]
    }

    private func setValue(_ params: Params) async throws -> Json.Object {
        let selector = try params.requireSelector()
        let text = try params.getValue(["value"], expected: "a boolean, a number or a string") { json in
            json.string ?? (json.number != nil || json == true || json == false ? json.text : nil)
        }
        guard let text else { throw RpcError.missingParam("value") }
        return try await actionRunner.run { context in
            let node = try context.checker.requireNode(selector, for: .setValue)
            guard node.element.actions.contains(.setValue) else {
                throw Refusal(.unsupported, node.element, "does not support set_value")
            }
            let touchPoint = try context.checker.requireTouchPoint(on: node)
            guard let value = try parseNewValue(text, for: node, in: context) else {
                return ActionRunner.makeResult(node.element)
            }
            try await context.toolkit.setValue(value, on: node, touchPoint: touchPoint)
            return ActionRunner.makeResult(context.rereadElement(of: node))
        }
    }

    /// Converts `text` to the node's value type. Returns nil if the node already has that value.
    @MainActor
    private func parseNewValue(_ text: String, for node: TreeNode, in context: ActionContext) throws -> ControlValue? {
        let element = node.element
        if let checked = element.checked {
            guard let newValue = Bool(text.normalizedText) else {
                throw Refusal(.invalidValue, element, "accepts only true or false")
            }
            return newValue == checked ? nil : .checked(newValue)
        }
        if let range = element.range {
            guard let newValue = Double(text.normalizedText), range.contains(newValue) else {
                let limits = "\(range.lowerBound.compactText) to \(range.upperBound.compactText)"
                throw Refusal(.invalidValue, element, "accepts only a number from \(limits)")
            }
            return newValue.compactText == element.value ? nil : .number(newValue)
        }
        let choices = context.toolkit.getChoices(of: node)
        guard
            let index = choices.firstIndex(of: text)
                ?? choices.map(\.normalizedText).firstIndex(of: text.normalizedText)
        else {
            let choiceList = choices.prefix(Self.maxListedChoiceCount).map(\.quotedExcerpt).joined(separator: ", ")
            let ellipsis = choices.count > Self.maxListedChoiceCount ? ", …" : ""
            throw Refusal(.invalidValue, element, "accepts only one of \(choiceList)\(ellipsis)")
        }
        return choices[index] == element.value ? nil : .choice(index)
    }
}
#endif
