#if MOBILE_BRIDGE
import Foundation

/// The methods that poll the screen once a frame until a condition holds. They do not block the UI thread in between.
struct WaitMethods: MethodGroup {
    private struct IdleSample {
        let elements: [Element]
        let animatingRefs: Set<String>
    }

    private static let defaultTimeoutSeconds = 5.0

    let screenReader: ScreenReader

    var methods: [String: MethodHandler] {
        ["wait_for_element": waitForElement, "wait_for_gone": waitForGone, "wait_for_idle": waitForIdle]
    }

    private func waitForElement(_ params: Params) async throws -> Json.Object {
        try await pollSelector(params) { $0.visibleCount > 0 }.result
    }

    private func waitForGone(_ params: Params) async throws -> Json.Object {
        let lastMatch = try await pollSelector(params) { $0.isGone }
        var result = lastMatch.readFailure?.result ?? [:]
        result["gone"] = .bool(lastMatch.isGone)
        return result
    }

    private func pollSelector(_ params: Params, until isDone: (MatchResult) -> Bool) async throws -> MatchResult {
        let selector = try params.requireSelector()
        let deadline = try getDeadline(params)
        while true {
            let match = try await screenReader.findMatch(selector)
            if isDone(match) || deadline.isExpired { return match }
            try await UiThread.sleep()
        }
    }

    /// The screen is idle when two samples one frame apart are equal and have no running animation. The comparison
    /// detects changes that the toolkit does not report, such as SwiftUI animations and work on the main queue.
    private func waitForIdle(_ params: Params) async throws -> Json.Object {
        let deadline = try getDeadline(params)
        let ignoredRefs = Set(try params.getStringList("ignore") ?? [])
        var nextFrame = Deadline(seconds: UiThread.frameSeconds)
        var previous = try await takeSample(ignoring: ignoredRefs)
        while true {
            // The time to take a sample counts towards the frame, but the UI thread always gets a short interval for
            // the work that was queued in the meantime.
            try await UiThread.sleep(seconds: max(nextFrame.remainingSeconds, UiThread.frameSeconds / 4))
            nextFrame = Deadline(seconds: UiThread.frameSeconds)
            let current = try await takeSample(ignoring: ignoredRefs)
            if current.animatingRefs.isEmpty, current.elements == previous.elements { return ["idle": true] }
            if deadline.isExpired {
                let previousByRef = Dictionary(previous.elements.map { ($0.ref, $0) }) { first, _ in first }
                let moving = current.elements.filter {
                    current.animatingRefs.contains($0.ref) || previousByRef[$0.ref] != $0
                }
                return ["idle": false, "moving": Element.encodeArray(moving.prefix(Limits.maxCandidateCount))]
            }
            previous = current
        }
    }

    /// Reads the visible elements, except those in `ignoredRefs` and their descendants.
    private func takeSample(ignoring ignoredRefs: Set<String>) async throws -> IdleSample {
        try await screenReader.withTree { tree in
            var ignoredRefs = ignoredRefs
            var animatingRefs: Set<String> = []
            let sampledNodes = tree.nodes.filter { node in
                if !ignoredRefs.isEmpty {
                    if let parent = node.element.parent, ignoredRefs.contains(parent) {
                        ignoredRefs.insert(node.element.ref)
                    }
                    if ignoredRefs.contains(node.element.ref) { return false }
                }
                if node.element.visible, node.animationState != .idle { animatingRefs.insert(node.element.ref) }
                return node.element.visible
            }
            return IdleSample(elements: sampledNodes.map { $0.element }, animatingRefs: animatingRefs)
        }
    }

    private func getDeadline(_ params: Params) throws -> Deadline {
        let timeoutSeconds = try params.getDuration("timeout", maxSeconds: Limits.maxWaitSeconds)
        return Deadline(seconds: timeoutSeconds ?? Self.defaultTimeoutSeconds)
    }
}

extension MatchResult {
    /// A failure to read the screen is no evidence that the element is gone.
    fileprivate var isGone: Bool { visibleCount == 0 && readFailure == nil }

    /// The refusal, if it means that the bridge could not read the relevant part of the screen.
    fileprivate var readFailure: Refusal? {
        guard case .failure(let refusal) = outcome, [.opaque, .busy, .tooLarge].contains(refusal.code) else {
            return nil
        }
        return refusal
    }
}
#endif
