#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// The registered elements, grouped by the view that draws them.
@MainActor
final class ElementRegistry {
    private var elementsByView: [ObjectIdentifier: [RegisteredElement]] = [:]

    var isEmpty: Bool { elementsByView.isEmpty }

    /// If `view` already has an element with the same key, that element is updated, and so keeps its ref.
    @discardableResult
    func register(_ descriptor: RegisteredElement.Descriptor, in view: UIView) -> RegisteredElement {
        if let element = getElements(in: view).first(where: { $0.descriptor.key == descriptor.key }) {
            element.descriptor = descriptor
            return element
        }
        elementsByView = elementsByView.filter { $0.value.first?.view != nil }
        let element = RegisteredElement(descriptor, view: view)
        elementsByView[ObjectIdentifier(view), default: []].append(element)
        return element
    }

    func remove(_ element: RegisteredElement) {
        guard let view = element.view else { return }
        let remainingElements = getElements(in: view).filter { $0 !== element }
        elementsByView[ObjectIdentifier(view)] = remainingElements.isEmpty ? nil : remainingElements
    }

    func getElements(in view: UIView) -> [RegisteredElement] {
        // A new view may have the address of a deallocated one.
        guard let elements = elementsByView[ObjectIdentifier(view)], elements.first?.view === view else { return [] }
        return elements
    }
}
#endif
