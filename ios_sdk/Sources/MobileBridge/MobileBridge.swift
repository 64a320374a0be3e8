#if canImport(UIKit)
import UIKit
#endif

/// Lets an AI agent or a test drive this app from the inside.
///
/// In a release build the implementation is compiled out, and every call does nothing.
public enum MobileBridge {
    /// The severity of a log line.
    public enum LogLevel: String, Sendable {
        case debug, info, warn, error
    }

    /// Starts listening on 127.0.0.1. Call it once, at launch; a second call returns the same port.
    ///
    /// - Parameters:
    ///   - port: The port, or 0 for any. The default is `MOBILE_BRIDGE_PORT`, or the first free port in 18118-18128.
    ///   - token: The token that a host must send. The default is `MOBILE_BRIDGE_TOKEN`. Without either, a simulator
    ///     requires none, and a device generates one and prints it to the console.
    /// - Returns: The port, or nil if the bridge is not listening. In a debug build, the reason is printed to the
    ///   console.
    @MainActor
    @discardableResult
    public static func start(port: UInt16? = nil, token: String? = nil) -> UInt16? {
        #if MOBILE_BRIDGE && canImport(UIKit)
        BridgeLifecycle.shared.start(port: port, token: token)
        #else
        nil
        #endif
    }

    /// Adds a line to the result of `get_logs`. Any thread may call it.
    ///
    /// - Parameters:
    ///   - message: The text of the line. It is not evaluated in a release build.
    ///   - level: The severity. An `.error` is also returned by `get_errors` and reported with the next action.
    public static func log(_ message: @autoclosure () -> String, level: LogLevel = .info) {
        #if MOBILE_BRIDGE
        if level == .error {
            Bridge.shared.logStore.appendError(ErrorRecord(message: message()))
        } else {
            Bridge.shared.logStore.appendLine(message(), level: level.rawValue)
        }
        #endif
    }

    /// Registers a function of the app that hosts can call. It replaces any tool with the same name.
    ///
    ///     MobileBridge.tool("seed_items", "Fill the list.", .integer("count")) { count in
    ///         store.seed(count)
    ///         return ["count": count]
    ///     }
    ///
    /// - Parameters:
    ///   - name: The name by which a host calls the tool.
    ///   - description: What the tool does, for an agent to read.
    ///   - parameters: The tool's parameters, in the order of the arguments of `run`.
    ///   - run: Runs on the main thread. Its result is sent as JSON, and an error that it throws as `tool_failed`.
    /// - Returns: A registration with which to remove the tool.
    @discardableResult
    public static func tool<each Value: Sendable>(
        _ name: String, _ description: String, _ parameters: repeat Parameter<each Value>,
        run: @escaping @MainActor @Sendable (repeat each Value) throws -> any Encodable & Sendable
    ) -> Registration {
        #if MOBILE_BRIDGE
        var signature: [any ToolParameter] = []
        repeat signature.append(each parameters)
        let parameters = (repeat each parameters)
        let tool = Tool(name: name, description: description, schema: signature.schema) { arguments in
            let values = (repeat try (each parameters).readValue(from: arguments))
            return { try run(repeat each values) }
        }
        Bridge.shared.toolRegistry.add(tool)
        return Registration { Bridge.shared.toolRegistry.remove(tool) }
        #else
        Registration {}
        #endif
    }

    /// Registers a function of the app that has no result. It replaces any tool with the same name.
    ///
    /// - Parameters:
    ///   - name: The name by which a host calls the tool.
    ///   - description: What the tool does, for an agent to read.
    ///   - parameters: The tool's parameters, in the order of the arguments of `perform`.
    ///   - perform: Runs on the main thread. An error that it throws is sent as `tool_failed`.
    /// - Returns: A registration with which to remove the tool.
    @discardableResult
    public static func tool<each Value: Sendable>(
        _ name: String, _ description: String, _ parameters: repeat Parameter<each Value>,
        perform: @escaping @MainActor @Sendable (repeat each Value) throws -> Void
    ) -> Registration {
        tool(
            name, description, repeat each parameters,
            run: { (values: repeat each Value) in
                try perform(repeat each values)
                return Bool?.none
            })
    }

    #if canImport(UIKit)
    /// Registers an element that the bridge cannot find by itself, such as one that `view` only draws.
    ///
    /// The element is listed while `view` is shown. Registering the same key in the same view again updates it. The
    /// closures are retained until the view is deallocated, so they must not capture the view strongly.
    ///
    /// - Parameters:
    ///   - key: The identifier by which a host finds the element.
    ///   - text: The text that the element shows.
    ///   - label: The accessibility label, or the hint of a field.
    ///   - view: The view that draws the element.
    ///   - isEnabled: If false, actions on the element are refused as `disabled`.
    ///   - isSecure: Whether `value` is a password, which is never sent to a host and is redacted in logs.
    ///   - bounds: Returns the element's bounds in the view's coordinates. The default is the whole view.
    ///   - value: Returns the element's content.
    ///   - onText: Makes the element a field. It receives the text of `enter_text`.
    ///   - onTap: Makes the element a button. `tap` calls it instead of sending a touch.
    /// - Returns: A registration with which to remove the element.
    @MainActor
    @discardableResult
    public static func register(
        key: String, text: String? = nil, label: String? = nil, in view: UIView,
        isEnabled: Bool = true, isSecure: Bool = false,
        bounds: (@MainActor () -> CGRect)? = nil, value: (@MainActor () -> String)? = nil,
        onText: (@MainActor (String) -> Void)? = nil, onTap: (@MainActor () -> Void)? = nil
    ) -> Registration {
        #if MOBILE_BRIDGE
        let elementRegistry = BridgeLifecycle.shared.elementRegistry
        let descriptor = RegisteredElement.Descriptor(
            key: key, text: text, label: label, isEnabled: isEnabled, isSecure: isSecure,
            bounds: bounds, value: value, onTap: onTap, onText: onText)
        let element = elementRegistry.register(descriptor, in: view)
        return Registration { elementRegistry.remove(element) }
        #else
        Registration {}
        #endif
    }
    #endif

    /// A registered tool or element. It stays registered until `remove()` is called, even if this value is discarded.
    public struct Registration: Sendable {
        let unregister: @MainActor @Sendable () -> Void

        /// Removes the tool or element. A second call does nothing.
        @MainActor
        public func remove() {
            unregister()
        }
    }
}
