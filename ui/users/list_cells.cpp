#include "ui/users/list_cells.h"

#include "ui/widgets/text.h"

namespace unread::ui {

Cell ListCells::badge(const ops::ListRow& list, const Settings& settings) {
    Cell cell = countCell(list.count);
    if (list.count) {
        cell.text = qs(settings.badge(*list.count));
        cell.style = TextStyle::Strong;
        cell.tip = tr("%1 unread").arg(countText(list.count));
    }
    return cell;
}

Cell ListCells::unread(const ops::ListRow& list, const Settings& settings) {
    Cell cell = countCell(list.count);
    if (list.scheme == Scheme::Packed && list.count >= settings.cap) {
        cell.text.prepend("≥ ");
        cell.tip = tr("This scheme stops counting at the cap.");
    }
    return cell;
}

Cell ListCells::idle(const ops::ListRow& list, const Settings& settings) {
    if (!list.ttl || list.count == 0) {
        return spanCell(std::nullopt);
    }
    const Millis idle = settings.retention - *list.ttl;
    Cell cell = spanCell(std::max(Millis(0), idle));
    if (traitsOf(list.scheme).keepsDays) {
        // Its lifetime runs from the end of the day of its last message.
        const Millis day = settings.retention / 7;
        cell.text = tr("under %1").arg(spanText(day * (idle < Millis(0) ? 1 : idle / day + 2)));
        cell.tip = tr("This scheme keeps only the day of a message.");
    }
    return cell;
}

Cell ListCells::scheme(const ops::ListRow& list) {
    if (!list.problem.empty()) {
        return {.text = tr("damaged"), .color = Color::Critical, .badge = true, .tip = sentence(list.problem)};
    }
    Cell cell = badgeCell(qs(storedSchemeNames(list.scheme)), colorOf(list.scheme));
    cell.tip = summaryOf(list.scheme);
    return cell;
}

Cell ListCells::fill(const ops::ListRow& list, const Settings& settings) {
    if (!list.fillRatio) {
        return countCell(std::nullopt);
    }
    return {.text = percentText(list.fillRatio, 0),
            .number = list.fillRatio,
            .color = fillColor(fillTone(*list.fillRatio, settings.bloom, list.count >= settings.cap)),
            .bar = list.fillRatio};
}

Cell ListCells::bytes(const ops::ListRow& list) {
    Cell cell = bytesCell(list.estimatedBytes);
    if (!list.bytesMeasured) {
        cell.text.prepend("≈ ");
        cell.tip = tr("An estimate, because the server denies MEMORY USAGE.");
    }
    return cell;
}

Cell ListCells::lifetime(const ops::ListRow& list) {
    if (list.lacksLifetime) {
        return {.text = tr("never"), .color = Color::Warning, .tip = tr("A key of this list never expires.")};
    }
    return spanCell(list.ttl);
}

Cell ListCells::instance(const ops::ListRow& list) {
    if (list.misplaced) {
        return {.text = "⚠ " + ops::displayText(list.instance),
                .color = Color::Warning,
                .tip = tr("It lies on %1, where the ring does not look.").arg(ops::displayText(list.instance))};
    }
    return {.text = ops::displayText(list.instance), .color = Color::Muted};
}

Tone fillTone(double fill, const BloomGeometry& geometry, bool atCap) {
    const double chance = atCap ? 0 : geometry.missChance(fill);
    return chance >= 0.1 ? Tone::Critical : chance >= BloomGeometry::overfullChance ? Tone::Warning : Tone::Neutral;
}

Color fillColor(Tone tone) {
    return tone == Tone::Neutral ? colorOf(Scheme::Bloom) : colorOf(tone);
}

} // namespace unread::ui
