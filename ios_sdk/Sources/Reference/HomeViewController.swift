import UIKit

final class HomeViewController: FormViewController, UITableViewDataSource, UITableViewDelegate {
    private let listView = UITableView().withIdentifier("main_list")

    override func viewDidLoad() {
        super.viewDidLoad()
        title = "Home"
        addRow(UILabel.make("welcome_text", "Welcome, \(AppState.shared.email ?? "guest")"))
        addRow(
            UIButton.make("controls_button", "Controls") {
                AppState.shared.navigationController.pushViewController(ControlsViewController(), animated: true)
            })
        listView.register(ItemCell.self, forCellReuseIdentifier: "item")
        (listView.rowHeight, listView.dataSource, listView.delegate) = (56, self, self)
        view.addSubview(listView)
    }

    override func viewDidLayoutSubviews() {
        super.viewDidLayoutSubviews()
        listView.frame = view.bounds.divided(atDistance: contentBottom, from: .minYEdge).remainder
    }

    func reloadItems() {
        listView.reloadData()
    }

    func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int { AppState.shared.items.count }

    func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell {
        let cell = tableView.dequeueReusableCell(withIdentifier: "item", for: indexPath)
        let item = AppState.shared.items[indexPath.row]
        (cell as? ItemCell)?.configure("Item \(item)") { [unowned self] in confirmDeletion(item) }
        return cell
    }

    func tableView(_ tableView: UITableView, didSelectRowAt indexPath: IndexPath) {
        let item = AppState.shared.items[indexPath.row]
        AppState.shared.recordEvent("tap", "Item \(item)")
        tableView.deselectRow(at: indexPath, animated: false)
        AppState.shared.navigationController.pushViewController(DetailViewController(item: item), animated: true)
    }

    private func confirmDeletion(_ item: Int) {
        AppState.shared.recordEvent("tap", "Delete", "Item \(item)")
        let alert = UIAlertController(title: "Delete Item \(item)?", message: nil, preferredStyle: .alert)
        alert.addAction(
            UIAlertAction(title: "Cancel", style: .cancel) { _ in AppState.shared.recordEvent("tap", "Cancel") })
        let confirmAction = UIAlertAction(title: "Delete", style: .destructive) { [self] _ in
            AppState.shared.recordEvent("tap", "confirm_button")
            AppState.shared.items.removeAll { $0 == item }
            reloadItems()
        }
        confirmAction.accessibilityIdentifier = "confirm_button"
        alert.addAction(confirmAction)
        present(alert, animated: true)
    }
}

private final class ItemCell: UITableViewCell {
    private let nameLabel = UILabel()
    private let deleteButton = UIButton(type: .system)
    private var onDelete: () -> Void = {}

    func configure(_ text: String, onDelete: @escaping () -> Void) {
        (nameLabel.text, self.onDelete) = (text, onDelete)
        guard nameLabel.superview == nil else { return }
        deleteButton.setTitle("Delete", for: .normal)
        deleteButton.addHandler(.touchUpInside) { [unowned self] in self.onDelete() }
        contentView.addSubview(nameLabel)
        contentView.addSubview(deleteButton)
    }

    override func layoutSubviews() {
        super.layoutSubviews()
        (deleteButton.frame, nameLabel.frame) = bounds.insetBy(dx: 16, dy: 6).divided(atDistance: 80, from: .maxXEdge)
    }
}

final class DetailViewController: FormViewController {
    convenience init(item: Int) {
        self.init(nibName: nil, bundle: nil)
        title = "Detail"
        addRow(UILabel.make("detail_title", "Item \(item)"))
    }
}
