import UIKit

/// A horizontal list of twenty cards.
@MainActor
final class Carousel: NSObject, UICollectionViewDataSource, UICollectionViewDelegate {
    let listView: UICollectionView
    private let prefix: String

    init(_ key: String, prefix: String) {
        let layout = UICollectionViewFlowLayout()
        (layout.scrollDirection, layout.minimumLineSpacing) = (.horizontal, 0)
        layout.itemSize = CGSize(width: 100, height: 44)
        listView = UICollectionView(frame: .zero, collectionViewLayout: layout).withIdentifier(key)
        self.prefix = prefix
        super.init()
        listView.register(CardCell.self, forCellWithReuseIdentifier: "card")
        (listView.dataSource, listView.delegate) = (self, self)
    }

    func collectionView(_ collectionView: UICollectionView, numberOfItemsInSection section: Int) -> Int { 20 }

    func collectionView(_ collectionView: UICollectionView, cellForItemAt indexPath: IndexPath) -> UICollectionViewCell
    {
        let cell = collectionView.dequeueReusableCell(withReuseIdentifier: "card", for: indexPath)
        (cell as? CardCell)?.titleLabel.text = "\(prefix)\(indexPath.item + 1)"
        return cell
    }

    func collectionView(_ collectionView: UICollectionView, didSelectItemAt indexPath: IndexPath) {
        AppState.shared.recordEvent("tap", "\(prefix)\(indexPath.item + 1)")
    }
}

private final class CardCell: UICollectionViewCell {
    lazy var titleLabel: UILabel = {
        let label = UILabel(frame: CGRect(x: 0, y: 0, width: 96, height: 44))
        (label.textAlignment, label.backgroundColor) = (.center, .systemGray5)
        contentView.addSubview(label)
        return label
    }()
}
