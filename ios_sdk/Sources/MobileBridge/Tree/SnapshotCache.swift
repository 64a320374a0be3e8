#if MOBILE_BRIDGE
import Foundation

/// The last result of `inspect`. An action changes few elements, so the encoded JSON of the others is reused.
struct SnapshotCache {
    private(set) var revision = 0
    private var route: String?
    private var screenBounds = Rect()
    private var includesLegacyFields = false
    private var elements: [Element] = []
    private var encodedElements: [String] = []
    /// The revision before the last update, and the encoded elements that the update changed or added.
    private var lastUpdate = (baseRevision: 0, changedElements: [String]())

    var json: Json { Self.joinArray(encodedElements) }

    /// Returns `order` and the elements that changed after `revision`, or nil if it is not the previous revision.
    func getChanges(since revision: Int?) -> Json.Object? {
        guard revision == lastUpdate.baseRevision else { return nil }
        return [
            "order": Json(identifiers: elements.map { $0.ref }), "elements": Self.joinArray(lastUpdate.changedElements),
        ]
    }

    /// Stores the snapshot, and increments `revision` if it differs from the previous one.
    mutating func update(to newElements: [Element], route: String?, screenBounds: Rect, includesLegacyFields: Bool) {
        var hasChanged =
            revision == 0 || route != self.route || screenBounds != self.screenBounds
            || newElements.count != elements.count
        let oldElements = includesLegacyFields == self.includesLegacyFields ? elements : []
        let oldEncodedElements = encodedElements
        var index = 0
        lastUpdate = (revision, [])
        encodedElements = newElements.map { element in
            defer { index += 1 }
            if index < oldElements.count, oldElements[index] == element { return oldEncodedElements[index] }
            hasChanged = true
            let encodedElement = element.encode(includesLegacyFields: includesLegacyFields)
            lastUpdate.changedElements.append(encodedElement)
            return encodedElement
        }
        (elements, self.route, self.screenBounds) = (newElements, route, screenBounds)
        self.includesLegacyFields = includesLegacyFields
        if hasChanged { revision += 1 }
    }

    private static func joinArray(_ items: [String]) -> Json { .encoded("[" + items.joined(separator: ",") + "]") }
}
#endif
