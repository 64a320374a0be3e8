import Testing

@testable import MobileBridge

struct LogStoreTests {
    private let redactor = SecretRedactor()
    private let logStore: LogStore

    init() {
        logStore = LogStore(redactor: redactor)
    }

    @Test func secretIsRedactedInEarlierAndLaterEntries() async throws {
        logStore.appendLine("before hunter2", level: "info")
        redactor.addSecret("hunter2")
        redactor.addSecret("hunter22")
        logStore.appendError(ErrorRecord(message: "after hunter22", stack: "at hunter2"))
        #expect(try await call("get_logs")["logs"] == ["[info] before •••", "[error] after •••"])
        #expect(try await call("get_errors")["errors"] == [["message": "after •••", "stack": "at •••"]])
    }

    @Test(arguments: ["a%22b%2Fc%20%C3%A9", "a%22b%2Fc+%C3%A9", "a%22b/c%20%C3%A9", #"a\"b/c é"#, #"a\"b\/c é"#])
    func escapedSecretIsRedacted(encoding: String) async throws {
        redactor.addSecret(#"a"b/c é"#)
        logStore.appendLine("password=\(encoding)", level: "info")
        #expect(try await call("get_logs")["logs"] == ["[info] password=•••"])
    }

    @Test func truncationDoesNotExposeStartOfSecret() async throws {
        redactor.addSecret("hunter2")
        logStore.appendLine(
            String(repeating: "x", count: Limits.maxLineLength - 10) + "hunter2 and more", level: "info")
        let line = try #require(await call("get_logs")["logs"]?.items.first?.string)
        #expect(line.count == Limits.maxLineLength)
        #expect(line.hasSuffix("x•••"))
    }

    @Test func oldestLinesAreDroppedAndNumberingContinues() async throws {
        for number in 0..<1_500 { logStore.appendLine("\(number)", level: "debug") }
        let result = try await call("get_logs")
        #expect(result["logs"]?.items.count == 1_000)
        #expect(result["next"] == 1_500)
        #expect(try await call("get_logs", ["since": 1_499])["logs"] == ["[debug] 1499"])
        #expect(try await call("get_logs", ["since": 9_000])["logs"] == [])
    }

    private func call(_ method: String, _ params: Json = [:]) async throws -> Json {
        let consoleLogger = ConsoleLogger(logStore: logStore)
        let crashNotifier = CrashNotifier(logStore: logStore, consoleLogger: consoleLogger)
        let group = LogMethods(logStore: logStore, consoleLogger: consoleLogger, crashNotifier: crashNotifier) {}
        return try await Dispatcher(methods: group.methods).sendRequest(method, params)
    }
}
