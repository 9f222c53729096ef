#include "ui/connect/keys_form.h"

#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/form.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QScrollArea>

namespace unread::ui {
namespace {

using KeyRow = ops::LayoutPreview::Row;

/// Of each kind of key. The figures count them all.
constexpr int mostRowsOfAKind = 100;

Cell kindCell(const KeyRow& row) {
    if (!row.parsed || row.wrongType) {
        return row.parsed ? badgeCell(KeysForm::tr("wrong type"), Color::Critical)
                          : badgeCell(KeysForm::tr("other"), Color::Muted);
    }
    return badgeCell(qs(keyKindNames(row.parsed->kind)), seriesColor(static_cast<std::size_t>(row.parsed->kind)));
}

RowModel<KeyRow>* keyModel(QObject* parent) {
    const auto part = [](std::string ParsedKey::*name) {
        return
            [name](const KeyRow& row) { return Cell{row.parsed ? ops::displayText((*row.parsed).*name) : QString()}; };
    };
    const auto key = [](const KeyRow& row) {
        return Cell{.text = ops::displayText(decoded(Encoding::Jdk, row.key).value_or(row.key)),
                    .color = row.parsed ? Color::Text : Color::Muted,
                    .style = TextStyle::Mono};
    };
    return new RowModel<KeyRow>({{{KeysForm::tr("Key")}, key},
                                 {{KeysForm::tr("Read as"), 96}, kindCell},
                                 {{KeysForm::tr("User"), 110}, part(&ParsedKey::user)},
                                 {{KeysForm::tr("Type"), 84}, part(&ParsedKey::type)}},
                                parent);
}

/// The kinds take turns, so that the first screen shows some of each.
std::vector<KeyRow> someOfEachKind(const std::vector<KeyRow>& rows) {
    std::map<int, int> seen;
    std::map<std::pair<int, int>, const KeyRow*> turns;
    for (const KeyRow& row : rows) {
        const int kind = row.wrongType ? -1
                         : row.parsed  ? static_cast<int>(row.parsed->kind)
                                       : static_cast<int>(allKeyKinds.size());
        if (const int turn = seen[kind]++; turn < mostRowsOfAKind) {
            turns[{turn, kind}] = &row;
        }
    }
    std::vector<KeyRow> shown;
    shown.reserve(turns.size());
    for (const auto& [turn, row] : turns) {
        shown.push_back(*row);
    }
    return shown;
}

} // namespace

KeysForm::KeysForm(const FleetSpec& spec)
    : foreign_(makeCheckBox(tr("Another service names the keys"), "keysForeign", spec.config.keys.has_value())),
      writers_(makeComboBox("keysWriters", {tr("That service, as it is"), tr("Unread Console's scripts")})),
      names_(makeComboBox("keysNames", {tr("Plain"), tr("Java-serialized")})),
      ids_(makeComboBox("keysIds", {tr("Plain"), tr("JSON strings"), tr("Java-serialized")})),
      shape_(makeComboBox("keysShape", {tr("Sets, filters or counters"), tr("A sorted set of ids"), tr("A list of ids"),
                                        tr("A hash of counts for each user")})),
      types_(makeLineEdit("keysTypes", tr("Found by sampling"))), summary_(new Banner("keysSummary")),
      rows_(keyModel(this)), card_(new Card(tr("Sample"), new Table(rows_, "keysSample", tr("Sampled keys")))),
      stage_(named(new StateView(boxed(vbox({summary_, {card_, 1}}))), "keysStage")) {
    for (const KeyKind kind : allKeyKinds) {
        patterns_[kind] = makeLineEdit("keys-" + qs(keyKindNames(kind)), tr("None"));
        patterns_[kind]->setFont(fontOf(TextStyle::Mono));
    }
    fillIn(spec.config);

    QPushButton* propose = makeButton(tr("Propose templates"), "keysPropose", ButtonRole::Quiet, "search");
    connect(propose, &QPushButton::clicked, this, &KeysForm::proposalWanted);
    card_->addTool(propose);
    auto* fields = new Card({}, scrolling(makeFields()));
    fields->setFixedWidth(320);
    setLayout(hbox({fields, {stage_, 1}}, space::m));
    onAnyEdit(fields, [this] { showMatches(); });
    showNoSample();
}

QWidget* KeysForm::makeFields() {
    QWidget* ownKinds = boxed(fieldRow(
        {field(tr("Packed and timed lists"), patterns_[KeyKind::Packed]), field(tr("Pins"), patterns_[KeyKind::Pin])}));
    QWidget* usual = boxed(
        vbox({field(tr("Sets of ids"), patterns_[KeyKind::Set]), field(tr("Bloom filters"), patterns_[KeyKind::Filter]),
              field(tr("Counters"), patterns_[KeyKind::Counter])}));
    const std::array shapes{usual, field(tr("Sorted sets"), patterns_[KeyKind::SortedSet]),
                            field(tr("Lists of ids"), patterns_[KeyKind::List]),
                            field(tr("Hashes of counts"), patterns_[KeyKind::Hash])};
    QWidget* writers = field(tr("Written by"), writers_);
    QWidget* templates =
        boxed(vbox({field(tr("It keeps"), shape_), shapes[0], shapes[1], shapes[2], shapes[3],
                    hintLabel(tr("As in unread:<user>:<type>. Keys that match no template are never changed.")),
                    fieldRow({field(tr("Key names are"), names_), field(tr("Ids are"), ids_)}), writers, ownKinds},
                   space::s));
    const auto follow = [=, this] {
        templates->setEnabled(foreign_->isChecked());
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            shapes.at(i)->setVisible(std::cmp_equal(i, shape_->currentIndex()));
        }
        writers->setHidden(shapeKind().has_value());
        ownKinds->setVisible(!shapeKind() && static_cast<Writers>(writers_->currentIndex()) == Writers::Scripts);
    };
    connect(shape_, &QComboBox::currentIndexChanged, this, follow);
    connect(foreign_, &QCheckBox::toggled, this, follow);
    connect(writers_, &QComboBox::currentIndexChanged, this, follow);
    follow();
    return boxed(
        vbox({foreign_, templates,
              field(tr("Message types"), types_, tr("Between commas. Add any that the sample missed.")), stretch()},
             space::m));
}

std::optional<KeyKind> KeysForm::shapeKind() const {
    return shape_->currentIndex() == 0
               ? std::nullopt
               : std::optional(static_cast<KeyKind>(static_cast<int>(KeyKind::Pin) + shape_->currentIndex()));
}

std::optional<KeyTemplates> KeysForm::templates() const {
    if (!foreign_->isChecked()) {
        return std::nullopt;
    }
    KeyTemplates templates{.writers = shapeKind() ? Writers::External : static_cast<Writers>(writers_->currentIndex()),
                           .names = names_->currentIndex() == 0 ? Encoding::Plain : Encoding::Jdk,
                           .ids = static_cast<Encoding>(ids_->currentIndex())};
    for (const auto& [kind, edit] : patterns_) {
        const bool applies = shapeKind()
                                 ? kind == shapeKind()
                                 : kind <= (templates.writers == Writers::Scripts ? KeyKind::Pin : KeyKind::Counter);
        if (applies && !typedText(edit).empty()) {
            templates.patterns[kind] = typedText(edit);
        }
    }
    return templates;
}

void KeysForm::store(FleetSpec& spec) const {
    spec.config.keys = templates();
    spec.config.settings.types = typedNames(types_);
    (void)ops::previewLayout({}, spec.config.keys, spec.config.settings.types);
}

void KeysForm::showNoSample() {
    sample_.clear();
    stage_->showEmpty(
        "keys", tr("Does a service already keep its counts here?"),
        tr("The console reads the names of a few thousand keys, and proposes templates and types for them. "
           "It writes nothing."),
        {tr("Sample the keys"), [this] { Q_EMIT proposalWanted(); }});
}

void KeysForm::showSampling() {
    sample_.clear();
    stage_->showLoading(tr("Sampling the keys…"));
}

void KeysForm::showSampleFailure(const QString& cause) {
    stage_->showFailed(tr("The keys could not be sampled"), cause,
                       {tr("Try again"), [this] { Q_EMIT proposalWanted(); }});
}

void KeysForm::showSample(std::vector<ops::SampledKey> sample) {
    sample_ = std::move(sample);
    if (sample_.empty()) {
        stage_->showEmpty("keys", tr("The servers hold no keys"), tr("A new fleet needs no templates."));
    }
    showMatches();
}

void KeysForm::fillIn(const Config& config) {
    auto sample = std::exchange(sample_, {}); // Spares a preview for each field.
    const KeyTemplates keys = config.keys.value_or(KeyTemplates());
    for (const auto& [kind, edit] : patterns_) {
        edit->setText(keys.patterns.contains(kind) ? qs(keys.patterns.at(kind)) : QString());
    }
    const KeyKind last = keys.patterns.empty() ? KeyKind::Set : keys.patterns.rbegin()->first;
    shape_->setCurrentIndex(std::max(0, static_cast<int>(last) - static_cast<int>(KeyKind::Pin)));
    writers_->setCurrentIndex(static_cast<int>(keys.writers));
    names_->setCurrentIndex(keys.names == Encoding::Plain ? 0 : 1);
    ids_->setCurrentIndex(static_cast<int>(keys.ids));
    types_->setText(namesText(config.settings.types));
    types_->setCursorPosition(0);
    foreign_->setChecked(config.keys.has_value());
    sample_ = std::move(sample);
    showMatches();
}

void KeysForm::showNothingToPropose() {
    if (!sample_.empty() &&
        std::ranges::none_of(rows_->rows(), [](const KeyRow& row) { return row.parsed.has_value(); })) {
        summary_->showMessage(Tone::Warning, tr("No keys look like unread lists. If some below are, tick the box "
                                                "at the left and write their templates."));
    }
}

void KeysForm::setFilterBytes(std::size_t bytes) {
    if (std::exchange(filterBytes_, bytes) != bytes) {
        showMatches();
    }
}

void KeysForm::showMatches() {
    if (sample_.empty()) {
        return;
    }
    stage_->showContent();
    card_->setNote(tr("%1 keys").arg(countText(std::ssize(sample_))));
    const auto result = attempt([this] { return ops::previewLayout(sample_, templates(), typedNames(types_)); });
    if (!result.ok()) {
        // The names stay in sight, since they are what the templates are written from.
        rows_->setRows(someOfEachKind(ops::previewLayout(sample_, {}, {}).rows));
        summary_->showMessage(Tone::Critical, sentence(result.error().phrase()));
        return;
    }
    const ops::LayoutPreview& preview = result.value();
    rows_->setRows(someOfEachKind(preview.rows));
    QStringList kinds;
    for (const auto& [kind, count] : preview.matched) {
        kinds << countText(count) + ' ' + qs(keyKindNames(kind));
    }
    QStringList lines{kinds.isEmpty() ? tr("No sampled key matches.") : tr("Matched: %1.").arg(kinds.join(", "))};
    lines.front() += ' ' + tr("Left alone: %1.").arg(countText(preview.other));
    if (preview.wrongType > 0) {
        lines << tr("Matching a template, but holding something else: %1.").arg(countText(preview.wrongType));
    }
    if (foreign_->isChecked() && std::cmp_greater(preview.longestFilter, filterBytes_ + BloomGeometry::trailerBytes)) {
        lines << tr("Filters are up to %1 long, but the settings make them %2. Under Settings, give the service's own "
                    "cap and error rate.")
                     .arg(bytesText(preview.longestFilter), bytesText(static_cast<std::int64_t>(filterBytes_)));
    }
    summary_->showMessage(kinds.isEmpty() || lines.size() > 1 ? Tone::Warning : Tone::Good, lines.join('\n'));
}

} // namespace unread::ui
