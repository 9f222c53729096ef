#include "ui/fleet/instance_text.h"

#include "ui/widgets/text.h"

namespace unread::ui {

using ops::InstanceState;

QString InstanceText::shortName(const ops::InstanceStatus& instance) {
    const QString address = ops::displayText(instance.address);
    return address.startsWith('/') ? address.section('/', -1) : address.mid(address.lastIndexOf(':'));
}

QString InstanceText::state(const ops::InstanceStatus& instance) {
    switch (instance.state) {
    case InstanceState::Connecting:
        return tr("Connecting…");
    case InstanceState::Up:
        return tr("Up");
    case InstanceState::Loading:
        return tr("Loading");
    case InstanceState::Refused:
        return tr("Refused");
    case InstanceState::WritesRefused:
        return tr("Refusing writes");
    default:
        return instance.timedOut ? tr("Not answering") : tr("Down");
    }
}

QString InstanceText::role(const ops::InstanceStatus& instance) {
    const QString own = instance.role == redis::Role::Primary ? tr("Primary")
                        : instance.primary.empty()            ? tr("Replica")
                                                   : tr("Replica of %1").arg(ops::displayText(instance.primary));
    return instance.store == StoreKind::Counters ? tr("%1, counter store").arg(own) : own;
}

QString InstanceText::trouble(const ops::InstanceStatus& instance) {
    if (!instance.problem) {
        return {};
    }
    const QString cause = sentence(instance.problem->phrase());
    switch (instance.state) {
    case InstanceState::Up:
        return tr("%1 Memory, keys, operations and evictions need INFO.").arg(cause);
    case InstanceState::Loading:
        return tr("%1 It will answer once its data is loaded.").arg(cause);
    case InstanceState::Refused:
        return tr("%1 Check the fleet's user, password and certificates.").arg(cause);
    case InstanceState::WritesRefused:
        return tr("%1 No message is counted until that is put right.").arg(cause);
    default:
        return instance.timedOut ? tr("%1 Look for a slow command, swapping or a network fault.").arg(cause)
                                 : tr("%1 Check that the server runs and that the address is right.").arg(cause);
    }
}

QString InstanceText::module(const ops::InstanceStatus& instance) {
    if (instance.module == ops::ModuleState::OtherVersion) {
        return tr("another release's module, which this release's clients do not use");
    }
    return instance.module == ops::ModuleState::Loaded ? tr("module loaded") : QString();
}

QString InstanceText::memory(const ops::InstanceStatus& instance) {
    return instance.maxBytes ? tr("%1 of %2").arg(bytesText(instance.usedBytes), bytesText(instance.maxBytes))
                             : bytesText(instance.usedBytes);
}

Tone toneOf(const ops::InstanceStatus& instance, const Session& session) {
    switch (instance.state) {
    case InstanceState::Connecting:
        return Tone::Neutral;
    case InstanceState::Up:
        return session.usageTone(instance.usedRatio());
    case InstanceState::Loading:
        return Tone::Warning;
    default:
        return Tone::Critical;
    }
}

Tone toneOf(const ops::FillForecast& forecast) {
    if (forecast.prospect == ops::Prospect::Full) {
        return Tone::Critical;
    }
    const bool soon = forecast.prospect == ops::Prospect::Filling && forecast.likely < std::chrono::hours(24);
    return soon ? Tone::Warning : Tone::Neutral;
}

} // namespace unread::ui
