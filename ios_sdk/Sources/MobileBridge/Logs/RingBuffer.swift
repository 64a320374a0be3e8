#if MOBILE_BRIDGE
import Foundation

/// The newest `capacity` entries of a sequence that is numbered from 0.
struct RingBuffer<Entry> {
    private let capacity: Int
    private var entries: ArraySlice<Entry> = []
    /// The number that the next entry will have. Removing entries does not reset it.
    private(set) var nextIndex = 0

    init(capacity: Int) {
        self.capacity = capacity
    }

    mutating func append(_ entry: Entry) {
        if entries.count == capacity { entries.removeFirst() }
        entries.append(entry)
        nextIndex += 1
    }

    mutating func removeAll() {
        entries = []
    }

    mutating func transformEntries(_ transform: (Entry) -> Entry) {
        entries = entries.map(transform)[...]
    }

    /// Returns the newest `limit` of the entries whose number is at least `startIndex`.
    func getEntries(since startIndex: Int, limit: Int) -> [Entry] {
        Array(entries.suffix(min(limit, max(0, nextIndex - startIndex))))
    }
}
#endif
