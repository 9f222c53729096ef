#include "ui/planner/plan_form.h"

#include "fleetfile/duration.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"

#include <QLineEdit>
#include <QScrollArea>

namespace unread::ui {
namespace {

constexpr double bytesPerMebibyte = 1 << 20;

QLineEdit* figureEdit(const QString& objectName, const QString& text) {
    QLineEdit* edit = makeLineEdit(objectName);
    edit->setAlignment(Qt::AlignRight);
    edit->setText(text);
    return edit;
}

void suggest(QLineEdit* edit, const QString& text) {
    if (!edit->isModified() && edit->text() != text) {
        edit->setText(text);
    }
}

QString decimalText(double value) {
    return QString::number(value, 'f', QLocale::FloatingPointShortest);
}

/// What `read` makes of a field. An error names the field.
template <class Read>
auto figureIn(const QLineEdit* edit, const Read& read) {
    try {
        return read(edit);
    } catch (const Error& error) {
        throw error.at(edit->accessibleName().toStdString());
    }
}

std::int64_t wholeFigure(const QLineEdit* edit) {
    return figureIn(edit, typedCount);
}

double decimalFigure(const QLineEdit* edit) {
    return figureIn(edit, typedNumber);
}

} // namespace

PlanForm::PlanForm(const Config& config)
    : config_(config), sizes_(makeComboBox("planSizes", {tr("All the same"), tr("Skewed: some never read")})),
      users_(figureEdit("planUsers", countText(1'000'000))),
      types_(
          figureEdit("planTypes", countText(config.settings.types.empty() ? 10 : std::ssize(config.settings.types)))),
      ids_(figureEdit("planIds", countText(config.settings.cap))), growth_(figureEdit("planGrowth", "3%")),
      retention_(figureEdit("planRetention", qs(formatDuration(config.settings.retention)))),
      cap_(figureEdit("planCap", countText(config.settings.cap))),
      errorRate_(figureEdit("planErrorRate", decimalText(ops::nominalErrorRate(config.settings)))),
      instances_(figureEdit("planInstances", {})), mebibytes_(figureEdit("planMebibytes", "1024")),
      fill_(figureEdit("planFill", "80%")), imbalance_(figureEdit("planImbalance", {})), explanation_(hintLabel()) {
    instances_->setPlaceholderText(tr("not known"));
    imbalance_->setToolTip(tr("How far the fullest instance is above the average, in percent."));
    const auto heading = [](const QString& text) { return new Label(text, TextStyle::Strong); };
    const auto section = [](std::initializer_list<LayoutItem> rows) { return vbox(rows); };
    layout()->setSpacing(0);
    body()->addWidget(scrolling(boxed(
        vbox({section({heading(tr("Lists")), field(tr("Their sizes"), sizes_), explanation_,
                       fieldRow({field(tr("Users"), users_), field(tr("Growth a month"), growth_)}),
                       fieldRow({field(tr("Types"), types_), field(tr("Ids per list"), ids_)})}),
              section({heading(tr("Settings")), fieldRow({field(tr("Retention"), retention_), field(tr("Cap"), cap_),
                                                          field(tr("Bloom errors"), errorRate_)})}),
              section({heading(tr("Capacity")),
                       fieldRow({field(tr("Instances"), instances_), field(tr("MiB each"), mebibytes_)}),
                       fieldRow({field(tr("Filled to"), fill_), field(tr("Imbalance"), imbalance_)})}),
              stretch()},
             space::l))));
    connect(sizes_, &QComboBox::activated, this, [this] { sizesChosen_ = true; });
    onAnyEdit(this, [this] {
        adapt();
        Q_EMIT changed();
    });
    adapt();
}

void PlanForm::adapt() {
    const int sizes = sizes_->currentIndex();
    types_->setEnabled(sizes != Counted);
    ids_->setEnabled(sizes != Counted);
    imbalance_->setPlaceholderText(sizes == Counted ? tr("as counted") : tr("none"));
    explanation_->setText(sizes == Counted ? tr("Users are like those that the census saw, however many there are.")
                          : sizes == Skewed
                              ? tr("70% of users have a few ids. For the rest, ids per list is the median.")
                              : tr("Every user has that many unread ids of every type."));
}

void PlanForm::offerCensus(ops::Workload counted, std::int64_t types) {
    counted_ = std::move(counted);
    if (sizes_->count() == Counted) {
        sizes_->addItem(tr("As in the last census"));
    }
    // Somebody who has begun to type figures keeps them.
    if (!sizesChosen_ && !users_->isModified() && !types_->isModified() && !ids_->isModified()) {
        sizes_->setCurrentIndex(Counted);
    }
    if (sizes_->currentIndex() == Counted) {
        suggest(users_, countText(counted_->users));
        suggest(types_, countText(types));
        double ids = 0;
        for (const auto& [size, lists] : counted_->listsPerUser) {
            ids += static_cast<double>(size * counted_->users) * lists;
        }
        suggest(ids_, countText(std::llround(ids / counted_->lists())));
        Q_EMIT changed();
    }
}

void PlanForm::offerCapacity(const ops::Capacity& capacity) {
    limits_ = capacity.limits;
    suggest(instances_, capacity.instances ? countText(capacity.instances) : QString());
    suggest(mebibytes_, QString::number(static_cast<double>(capacity.instanceBytes) / bytesPerMebibyte, 'g', 7));
}

ops::PlanRequest PlanForm::request() const {
    ops::PlanRequest request{.config = config_, .monthlyGrowth = decimalFigure(growth_) / 100};
    if (sizes_->currentIndex() == Counted) {
        request.workload = *counted_;
        request.workload.users = wholeFigure(users_);
    } else {
        request.workload =
            ops::Workload::typed(wholeFigure(users_), wholeFigure(types_), wholeFigure(ids_),
                                 sizes_->currentIndex() == Skewed ? ops::Spread::Skewed : ops::Spread::Even);
    }
    request.present = config_.settings;
    request.config.settings.retention =
        figureIn(retention_, [](const QLineEdit* edit) { return parseDuration(typedText(edit)); });
    // Filters that the fleet file sizes outright stay as they are until one of these is changed.
    if (wholeFigure(cap_) != config_.settings.cap ||
        decimalFigure(errorRate_) != ops::nominalErrorRate(config_.settings)) {
        ops::resizeFilters(request.config.settings, wholeFigure(cap_), decimalFigure(errorRate_));
    }
    request.capacity = {std::llround(decimalFigure(mebibytes_) * bytesPerMebibyte),
                        typedText(instances_).empty() ? std::nullopt : std::optional(wholeFigure(instances_)),
                        decimalFigure(fill_) / 100};
    if (!mebibytes_->isModified()) {
        request.capacity.limits = limits_;
    }
    if (!typedText(imbalance_).empty()) {
        request.imbalance = decimalFigure(imbalance_) / 100;
    }
    return request;
}

} // namespace unread::ui
