#if MOBILE_BRIDGE
import Foundation

/// Resolves a selector to an element, by the steps under "Locating" in the protocol.
struct Locator {
    let elements: [Element]
    /// Called only when there are several candidates, so it may run an expensive hit test.
    let isCovered: (Element) -> Bool

    /// Locates for `action`, or for a query if `action` is nil.
    func locate(_ selector: Selector, for action: Action? = nil) -> MatchResult {
        var matches: [Element]
        do {
            matches = try findMatches(selector, for: action)
        } catch {
            return MatchResult(outcome: .failure(error))
        }
        matches = matches.preferring { element in action.map(element.actions.contains) ?? !element.actions.isEmpty }
        let visibleCount = matches.filter(\.visible).count
        matches = matches.preferring(\.visible).preferring { !isCovered($0) }

        if let index = selector.index, selector.ref == nil {
            guard index < matches.count else {
                let message = "index=\(index) is out of range for \(matches.count) matches of \(selector.displayName)"
                return MatchResult(outcome: .failure(Refusal(.notFound, message)))
            }
            return MatchResult(outcome: .success(matches[index]), visibleCount: matches[index].visible ? 1 : 0)
        }

        matches = matches.preferring(\.enabled)
        if matches.count == 1 { return MatchResult(outcome: .success(matches[0]), visibleCount: visibleCount) }
        var refusal = Refusal(.ambiguous, "\(matches.count) elements match \(selector.displayName)")
        refusal.candidates = Array(matches.prefix(Limits.maxCandidateCount))
        return MatchResult(outcome: .failure(refusal), visibleCount: visibleCount)
    }

    private func findMatches(_ selector: Selector, for action: Action?) throws(Refusal) -> [Element] {
        if let ref = selector.ref {
            guard let element = elements.first(where: { $0.ref == ref }) else {
                throw Refusal(.staleRef, "ref \(ref.quotedExcerpt) is stale or was never assigned")
            }
            return [element]
        }
        var candidates = elements
        var containers: [Element] = []
        if let scope = selector.within {
            containers = scope.index == nil ? try findMatches(scope, for: nil) : [try locate(scope).outcome.get()]
            candidates = findDescendants(of: containers)
        }
        if let role = selector.role { candidates = candidates.filter { $0.role.rawValue == role } }
        if let action, action != .tap,
            let matches = matchByName(selector, in: candidates.filter { $0.actions.contains(action) })
        {
            return matches
        }
        guard let matches = matchByName(selector, in: candidates) else {
            throw makeNoMatchRefusal(selector, in: containers)
        }
        return matches
    }

    private func findDescendants(of containers: [Element]) -> [Element] {
        var ancestorRefs = Set(containers.map(\.ref))
        // One pass is enough, because a parent always precedes its children.
        return elements.filter { element in
            guard let parent = element.parent, ancestorRefs.contains(parent) else { return false }
            ancestorRefs.insert(element.ref)
            return true
        }
    }

    /// Tries key, text, label, normalized text and normalized label, in that order. Returns nil if none matches.
    private func matchByName(_ selector: Selector, in candidates: [Element]) -> [Element]? {
        if (selector.key ?? selector.text ?? selector.label) == nil { return candidates.isEmpty ? nil : candidates }
        func matchField(_ expected: String?, _ getField: (Element) -> String?) -> [Element]? {
            guard let expected, !expected.isEmpty else { return nil }
            let matches = candidates.filter { getField($0)?.hasSameCodePoints(as: expected) ?? false }
            return matches.isEmpty ? nil : matches
        }
        if let matches = matchField(selector.key, { $0.key }) { return matches }
        if let matches = matchField(selector.text, { $0.text }) { return matches }
        if let matches = matchField(selector.label, { $0.label }) { return matches }
        if let matches = matchField(selector.text?.normalizedText, { $0.text?.normalizedText }) { return matches }
        return matchField(selector.label?.normalizedText) { $0.label?.normalizedText }
    }

    private func makeNoMatchRefusal(_ selector: Selector, in containers: [Element]) -> Refusal {
        let opaqueContainers = containers.filter { $0.opaque != nil }
        let regions = opaqueContainers.isEmpty ? elements.filter { $0.opaque != nil && $0.visible } : opaqueContainers
        let hints = Set(regions.compactMap(\.opaque).map { "; cannot read \($0.toolkit) content: \($0.remedy)" })
        let message = "no element matches \(selector.displayName)" + hints.sorted().joined()
        var refusal = Refusal(opaqueContainers.isEmpty ? .notFound : .opaque, message)
        refusal.opaqueRegions = regions
        return refusal
    }
}

extension [Element] {
    /// The elements that satisfy `predicate`, or all of them if none does.
    fileprivate func preferring(_ predicate: (Element) -> Bool) -> [Element] {
        guard count > 1 else { return self }
        let preferred = filter(predicate)
        return preferred.isEmpty ? self : preferred
    }
}
#endif
