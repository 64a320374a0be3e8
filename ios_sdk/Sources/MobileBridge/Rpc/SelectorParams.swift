#if MOBILE_BRIDGE
import Foundation

extension Params {
    /// Reads the selector from the method's top-level parameters. Returns nil if they identify no element.
    func getSelector() throws -> Selector? {
        let target = try getString("target")?.nonEmpty
        let isRef = target?.range(of: #"^@[a-z]{2}[0-9]+\z"#, options: .regularExpression) != nil
        let ref = try getString("ref")?.nonEmpty ?? (isRef ? target : nil)
        let key = try getString("key")?.nonEmpty ?? getString("testID")?.nonEmpty ?? target
        let text = try getString("text")?.nonEmpty ?? target
        let label = try getString("label")?.nonEmpty ?? getString("accessibilityLabel")?.nonEmpty ?? target
        return try Selector(
            ref: ref, key: key, text: text, label: label, role: getString("role")?.nonEmpty,
            within: getNestedSelector("within"), index: getInteger("index", in: 0 ... .max))
    }

    func requireSelector() throws -> Selector {
        guard let selector = try getSelector() else {
            throw RpcError.missingParam("One of target, ref, key, text, label or role")
        }
        return selector
    }

    /// Reads the parameter `name`, which is a target string or a selector object.
    func getNestedSelector(_ name: String) throws -> Selector? {
        switch self[name] {
        case nil: nil
        case .string(let target): try Params(["target": .string(target)]).getSelector()
        case .object(let fields): try Params(fields).getSelector()
        default: throw RpcError.invalidParams("\(name) must be a string or a selector object.")
        }
    }

    /// Reads the parameter `name`, which is an element's key.
    func getKeySelector(_ name: String) throws -> Selector? {
        try getString(name).flatMap { try Params(["key": .string($0)]).getSelector() }
    }
}
#endif
