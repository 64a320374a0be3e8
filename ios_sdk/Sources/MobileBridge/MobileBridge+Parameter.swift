extension MobileBridge {
    /// One parameter of a tool. It is required unless it has a default value.
    public struct Parameter<Value: Sendable>: Sendable {
        let name: String
        let type: String
        let description: String?
        let defaultValue: Value?
    }
}

extension MobileBridge.Parameter {
    /// A string parameter.
    ///
    /// - Parameters:
    ///   - name: The name of the argument.
    ///   - description: What the argument means, for an agent to read.
    ///   - value: The value to use when the argument is absent. If it is nil, the argument is required.
    /// - Returns: A parameter to pass to `MobileBridge.tool`.
    public static func string(_ name: String, _ description: String? = nil, default value: String? = nil) -> Self
    where Value == String {
        Self(name: name, type: "string", description: description, defaultValue: value)
    }

    /// An integer parameter.
    ///
    /// - Parameters:
    ///   - name: The name of the argument.
    ///   - description: What the argument means, for an agent to read.
    ///   - value: The value to use when the argument is absent. If it is nil, the argument is required.
    /// - Returns: A parameter to pass to `MobileBridge.tool`.
    public static func integer(_ name: String, _ description: String? = nil, default value: Int? = nil) -> Self
    where Value == Int {
        Self(name: name, type: "integer", description: description, defaultValue: value)
    }

    /// A floating-point parameter.
    ///
    /// - Parameters:
    ///   - name: The name of the argument.
    ///   - description: What the argument means, for an agent to read.
    ///   - value: The value to use when the argument is absent. If it is nil, the argument is required.
    /// - Returns: A parameter to pass to `MobileBridge.tool`.
    public static func number(_ name: String, _ description: String? = nil, default value: Double? = nil) -> Self
    where Value == Double {
        Self(name: name, type: "number", description: description, defaultValue: value)
    }

    /// A Boolean parameter.
    ///
    /// - Parameters:
    ///   - name: The name of the argument.
    ///   - description: What the argument means, for an agent to read.
    ///   - value: The value to use when the argument is absent. If it is nil, the argument is required.
    /// - Returns: A parameter to pass to `MobileBridge.tool`.
    public static func boolean(_ name: String, _ description: String? = nil, default value: Bool? = nil) -> Self
    where Value == Bool {
        Self(name: name, type: "boolean", description: description, defaultValue: value)
    }
}

#if MOBILE_BRIDGE
/// A `MobileBridge.Parameter` with its value type erased.
protocol ToolParameter {
    var name: String { get }
    var type: String { get }
    var description: String? { get }
    var isRequired: Bool { get }
}

extension MobileBridge.Parameter: ToolParameter {
    var isRequired: Bool { defaultValue == nil }

    func readValue(from arguments: Params) throws -> Value {
        let argument: Value? =
            switch type {
            case "integer": try arguments.getInteger(name) as? Value
            case "number": try arguments.getNumber(name) as? Value
            case "boolean": try arguments.getBoolean(name) as? Value
            default: try arguments.getString(name) as? Value
            }
        guard let value = argument ?? defaultValue else { throw RpcError.missingParam(name) }
        return value
    }
}

extension [any ToolParameter] {
    /// The JSON Schema of the tool's arguments object.
    var schema: Json {
        var properties = Json.Object()
        for parameter in self {
            var property: Json.Object = ["type": .string(parameter.type)]
            property["description"] = parameter.description.map(Json.string)
            properties[parameter.name] = .object(property)
        }
        let required = filter { $0.isRequired }.map { Json.string($0.name) }
        return ["type": "object", "properties": .object(properties), "required": .array(required)]
    }
}
#endif
