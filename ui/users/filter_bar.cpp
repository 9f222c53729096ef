#include "ui/users/filter_bar.h"

#include "ops/lists/census/census.h"
#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QLineEdit>

namespace unread::ui {
namespace {

QComboBox* choiceBox(const QString& objectName, const QString& any, int width) {
    auto* box = named(new QComboBox, objectName, any);
    box->setFixedWidth(width);
    box->addItem(any);
    return box;
}

/// Lists `names` after the entry for any, and shows the one that is `chosen`. False if it cannot show the choice.
bool showChoice(QComboBox& box, const std::vector<std::string>& names, const std::vector<std::string>& chosen) {
    const QSignalBlocker notTheUsers(box);
    for (int i = 1; i <= std::ssize(names); ++i) {
        const QString text = ops::displayText(names[static_cast<std::size_t>(i - 1)]);
        if (i == box.count()) {
            box.addItem(text);
        } else if (box.itemText(i) != text) {
            box.setItemText(i, text);
        }
    }
    while (box.count() > std::ssize(names) + 1) {
        box.removeItem(box.count() - 1);
    }
    const auto found = chosen.size() == 1 ? std::ranges::find(names, chosen[0]) : names.end();
    box.setCurrentIndex(found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1);
    return found != names.end();
}

template <class Values>
auto choiceAt(const Values& values, int index) {
    using Chosen = std::vector<typename Values::value_type>;
    return index > 0 ? Chosen{values.at(static_cast<std::size_t>(index - 1))} : Chosen{};
}

} // namespace

FilterBar::FilterBar()
    : user_(named(new QLineEdit, "userFilter", tr("Part of a user's name"))),
      type_(choiceBox("typeFilter", tr("Any type"), 130)), scheme_(choiceBox("schemeFilter", tr("Any scheme"), 130)),
      instance_(choiceBox("instanceFilter", tr("Any instance"), 170)),
      rest_(named(new ElidedLabel({}, TextStyle::Body, Color::Accent), "otherFilters")),
      clear_(makeButton(tr("Clear filters"), "clearFilters", ButtonRole::Quiet, "close")) {
    user_->setPlaceholderText(tr("User contains"));
    user_->setFixedWidth(190);
    user_->addAction(icon("filter"), QLineEdit::LeadingPosition);
    rest_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(hbox({user_, type_, scheme_, instance_, {rest_, 1}, clear_}));

    const auto edit = [this](auto ops::Selection::*condition, auto value) {
        ops::Selection edited = filter_;
        edited.*condition = std::move(value);
        setFilter(std::move(edited));
    };
    connect(user_, &QLineEdit::textEdited, this, [edit](const QString& text) {
        edit(&ops::Selection::userContains, fromPrintable(text.trimmed().toStdString()));
    });
    connect(type_, &QComboBox::currentIndexChanged, this,
            [this, edit](int index) { edit(&ops::Selection::types, choiceAt(typeNames_, index)); });
    connect(scheme_, &QComboBox::currentIndexChanged, this,
            [this, edit](int index) { edit(&ops::Selection::schemes, choiceAt(schemes_, index)); });
    connect(instance_, &QComboBox::currentIndexChanged, this,
            [this, edit](int index) { edit(&ops::Selection::instances, choiceAt(instanceNames_, index)); });
    connect(clear_, &QPushButton::clicked, this, [this] { setFilter({}); });
    present();
}

void FilterBar::setFilter(ops::Selection filter) {
    if (filter != filter_) {
        filter_ = std::move(filter);
        present();
        Q_EMIT changed();
    }
}

void FilterBar::offerChoices(const ops::Census& census) {
    if (!census.byScheme.empty() && isShape(census.byScheme.begin()->first)) {
        schemes_ = {census.byScheme.begin()->first};
    }
    typeNames_.clear();
    for (const auto& [type, shares] : census.byType) {
        if (typeNames_.size() < mostTypes) {
            typeNames_.push_back(type);
        }
    }
    instanceNames_.clear();
    std::ranges::transform(census.instances, std::back_inserter(instanceNames_), &ops::InstanceCensus::address);
    present();
}

void FilterBar::present() {
    ops::Selection rest = filter_;
    if (fromPrintable(user_->text().trimmed().toStdString()) != filter_.userContains) {
        user_->setText(ops::displayText(filter_.userContains));
    }
    rest.userContains.clear();
    const auto namesOf = [](const std::vector<Scheme>& schemes) {
        std::vector<std::string> names;
        std::ranges::for_each(schemes, [&](Scheme scheme) { names.emplace_back(storedSchemeNames(scheme)); });
        return names;
    };
    if (showChoice(*scheme_, namesOf(schemes_), namesOf(filter_.schemes))) {
        rest.schemes.clear();
    }
    if (showChoice(*type_, typeNames_, filter_.types)) {
        rest.types.clear();
    }
    if (showChoice(*instance_, instanceNames_, filter_.instances)) {
        rest.instances.clear();
    }
    rest_->setText(rest.everything() ? QString() : tr("Only %1").arg(qs(rest.describe())));
    clear_->setHidden(filter_.everything());
}

} // namespace unread::ui
