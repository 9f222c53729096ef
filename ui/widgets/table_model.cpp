#include "ui/widgets/table_model.h"

#include "ui/widgets/text.h"

#include <QHash>

namespace unread::ui {
namespace {

Cell figureCell(const QString& text, std::optional<std::int64_t> figure) {
    return figure ? Cell{.text = text, .number = static_cast<double>(*figure)}
                  : Cell{.text = text, .color = Color::Faint};
}

bool sortsBefore(const Cell& a, const Cell& b, Qt::SortOrder order) {
    if (a.number.has_value() != b.number.has_value()) {
        return a.number.has_value();
    }
    const Cell& low = order == Qt::AscendingOrder ? a : b;
    const Cell& high = order == Qt::AscendingOrder ? b : a;
    return a.number ? low.number < high.number : low.text.compare(high.text, Qt::CaseInsensitive) < 0;
}

} // namespace

TableModel::TableModel(std::vector<Heading> headings, QObject* parent)
    : QAbstractTableModel(parent), headings_(std::move(headings)) {}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(headings_.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return cell(index.row(), index.column()).text;
    case Qt::ToolTipRole:
        return plainTip(cell(index.row(), index.column()).tip);
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const Heading& heading = headings_.at(static_cast<std::size_t>(section));
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>(heading.alignment | Qt::AlignVCenter);
    }
    return role == Qt::DisplayRole ? heading.title : QVariant();
}

Cell CellModel::cell(int row, int column) const {
    return lines_.at(static_cast<std::size_t>(row)).cells.at(static_cast<std::size_t>(column));
}

int CellModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(lines_.size());
}

std::optional<int> CellModel::rowOf(const QString& key) const {
    const auto line = std::ranges::find(lines_, key, &Line::key);
    return line == lines_.end() ? std::nullopt : std::optional(static_cast<int>(line - lines_.begin()));
}

void CellModel::sort(int column, Qt::SortOrder order) {
    sortColumn_ = column < columnCount() ? column : -1;
    sortOrder_ = order;
    Q_EMIT layoutAboutToBeChanged();
    const QModelIndexList held = persistentIndexList();
    std::vector<std::size_t> heldSources;
    for (const QModelIndex& place : held) {
        heldSources.push_back(sourceOf(place.row()));
    }
    std::ranges::sort(lines_, {}, &Line::source);
    if (sortColumn_ >= 0) {
        std::ranges::stable_sort(lines_, [order, at = static_cast<std::size_t>(column)](const Line& a, const Line& b) {
            return sortsBefore(a.cells.at(at), b.cells.at(at), order);
        });
    }
    std::vector<int> rowOfSource(lines_.size());
    for (int row = 0; row < rowCount(); ++row) {
        rowOfSource.at(sourceOf(row)) = row;
    }
    QModelIndexList moved;
    for (const QModelIndex& place : held) {
        moved.append(index(rowOfSource.at(heldSources.at(static_cast<std::size_t>(moved.size()))), place.column()));
    }
    changePersistentIndexList(held, moved);
    Q_EMIT layoutChanged();
}

void CellModel::dropLinesNotIn(const std::vector<Line>& lines) {
    QHash<QString, int> wanted;
    for (const Line& line : lines) {
        ++wanted[line.key];
    }
    std::vector<bool> stays;
    for (const Line& line : lines_) {
        stays.push_back(wanted[line.key]-- > 0);
    }
    for (int last = rowCount() - 1; last >= 0; --last) {
        int first = last + 1;
        while (first > 0 && !stays[static_cast<std::size_t>(first - 1)]) {
            --first;
        }
        if (first <= last) {
            beginRemoveRows({}, first, last);
            lines_.erase(lines_.begin() + first, lines_.begin() + last + 1);
            endRemoveRows();
            last = first;
        }
    }
}

void CellModel::setLines(std::vector<Line> lines, const std::function<void()>& adopt) {
    dropLinesNotIn(lines);
    // The rows that stay are overwritten where they are and the new ones are appended. Sorting then moves them.
    QMultiHash<QString, std::size_t> places;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        places.insert(lines_[i].key, i);
    }
    std::vector<Line> added;
    std::vector<std::size_t> sources(lines_.size());
    for (Line& line : lines) {
        if (places.contains(line.key)) {
            const std::size_t place = places.take(line.key);
            lines_[place].cells = std::move(line.cells);
            sources[place] = line.source;
        } else {
            added.push_back(std::move(line));
        }
    }
    const bool grows = !added.empty();
    if (grows) {
        beginInsertRows({}, rowCount(), static_cast<int>(lines.size()) - 1);
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        lines_[i].source = sources[i];
    }
    std::ranges::move(added, std::back_inserter(lines_));
    adopt();
    if (grows) {
        endInsertRows();
    }
    if (!lines_.empty()) {
        sort(sortColumn_, sortOrder_);
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

Cell bytesCell(std::optional<std::int64_t> bytes) {
    return figureCell(bytesText(bytes), bytes);
}

Cell countCell(std::optional<std::int64_t> count) {
    return figureCell(countText(count), count);
}

Cell spanCell(std::optional<std::chrono::milliseconds> span) {
    return figureCell(spanText(span), span ? std::optional(span->count()) : std::nullopt);
}

Cell badgeCell(const QString& text, Color color) {
    return {.text = text, .color = color, .badge = true};
}

} // namespace unread::ui
