#include "ui/connect/check_view.h"

#include "ui/theme/icons.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QScrollArea>

namespace unread::ui {
namespace {

using ops::InstanceState;
using ops::InstanceStatus;

constexpr std::size_t mostCheckedRows = 100;

QString figuresOf(const InstanceStatus& instance) {
    QStringList parts;
    if (instance.product) {
        parts << ops::displayText(*instance.product);
    }
    if (instance.usedBytes) {
        parts << (instance.maxBytes
                      ? CheckView::tr("%1 of %2").arg(bytesText(instance.usedBytes), bytesText(instance.maxBytes))
                      : CheckView::tr("%1, no limit").arg(bytesText(instance.usedBytes)));
    }
    if (instance.keys) {
        parts << qs(words::keyCount(*instance.keys));
    }
    if (instance.latency) {
        parts << CheckView::tr("%1 ms").arg(static_cast<double>(instance.latency->count()) / 1000, 0, 'f', 1);
    }
    return parts.join(" · ");
}

QString troubleOf(const InstanceStatus& instance, const Error& problem) {
    const QString advice =
        instance.state == InstanceState::Up ? CheckView::tr("Its memory cannot be shown.")
        : instance.timedOut
            ? CheckView::tr("For a distant server, raise the timeout or add an SSH tunnel, under Network.")
        : instance.state == InstanceState::Down ? CheckView::tr("Check the address, and TLS under Network.")
                                                : QString();
    return (sentence(withoutAddress(problem.phrase(), instance.address)) + ' ' + advice).trimmed();
}

QLayout* checkedRow(const InstanceStatus& instance) {
    const bool up = instance.answers();
    const Tone tone = up && !instance.problem                          ? Tone::Good
                      : up || instance.state == InstanceState::Loading ? Tone::Warning
                                                                       : Tone::Critical;
    auto* sign = new IconLabel(icon(tone), 18);
    QVBoxLayout* words =
        vbox({hbox({new ElidedLabel(qs(instance.address), TextStyle::Strong),
                    new Badge(instance.role == redis::Role::Replica ? CheckView::tr("replica") : QString()),
                    new Badge(instance.store == StoreKind::Counters ? CheckView::tr("counter store") : QString()),
                    stretch()}),
              hintLabel(instance.problem ? troubleOf(instance, *instance.problem) : figuresOf(instance))},
             1);
    QHBoxLayout* row = hbox({sign, {words, 1}});
    row->setAlignment(sign, Qt::AlignTop);
    return row;
}

QString modeText(redis::Mode mode) {
    switch (mode) {
    case redis::Mode::Single:
        return CheckView::tr("one server");
    case redis::Mode::Sharded:
        return CheckView::tr("sharded by the client");
    case redis::Mode::Cluster:
        return CheckView::tr("Redis Cluster");
    case redis::Mode::Sentinel:
        break;
    }
    return CheckView::tr("Sentinel");
}

QString verdictOf(const ops::ConnectionCheck& check) {
    const std::size_t up = check.status.upCount();
    const std::size_t all = check.status.instances.size();
    if (up == 0) {
        return CheckView::tr("No instance can be used");
    }
    const QString answers = all == 1              ? CheckView::tr("It answers")
                            : up == 2 && all == 2 ? CheckView::tr("Both instances answer")
                            : up == all           ? CheckView::tr("All %1 instances answer").arg(all)
                                                  : CheckView::tr("%1 of %2 instances answer").arg(up).arg(all);

    return check.mode ? answers + " · " + modeText(*check.mode) : answers;
}

} // namespace

CheckView::CheckView() : StateView(scrolling(new QWidget)), area_(qobject_cast<QScrollArea*>(widget(0))) {
    setObjectName("connectionCheck");
}

void CheckView::showUntested(Offer test) {
    showEmpty("connect", tr("Not tested yet"),
              tr("A test asks each server how it is, and looks at the names of some keys. It writes nothing."),
              std::move(test));
}

void CheckView::showCheck(const ops::ConnectionCheck& check) {
    std::vector<InstanceStatus> instances = check.status.instances;
    std::ranges::stable_partition(instances, [](const InstanceStatus& one) { return one.problem.has_value(); });
    QVBoxLayout* column = vbox({new ElidedLabel(verdictOf(check), TextStyle::Heading)}, space::m);
    if (check.status.upCount() > 0) {
        column->addWidget(hintLabel(
            check.published
                ? tr("The fleet is published, so settings that you leave as they are come from its servers.")
            : check.writers.empty()
                ? tr("The fleet is not published, and no writer has announced itself.")
                : tr("The fleet is not published. Settings that you leave as they are come from its writers.")));
    }
    for (const InstanceStatus& instance : std::span(instances).first(std::min(instances.size(), mostCheckedRows))) {
        column->addLayout(checkedRow(instance));
    }
    if (instances.size() > mostCheckedRows) {
        column->addWidget(hintLabel(tr("And %1 more.").arg(instances.size() - mostCheckedRows)));
    }
    column->addStretch();
    area_->setWidget(boxed(column));
    showContent();
}

} // namespace unread::ui
