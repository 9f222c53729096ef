#pragma once

#include "fleetfile/fleet_spec.h"

#include <QWidget>

class QLineEdit;

namespace unread::ui {

/// A part of the connection dialog that edits some of a fleet's settings. It is filled in by its constructor.
class SpecForm : public QWidget {
public:
    /// Writes its settings into `spec`, and leaves the others. Throws InvalidInput, naming the field.
    virtual void store(FleetSpec& spec) const = 0;

protected:
    /// The error for a bad value in that field.
    [[nodiscard]] static Error badField(const QWidget* input, const QString& cause);
    [[nodiscard]] static Millis durationIn(const QLineEdit* edit);
    [[nodiscard]] static std::int64_t integerIn(const QLineEdit* edit, std::int64_t least, std::int64_t most);
};

/// Which group of servers a form is about.
struct ServerGroup {
    SecretSlot slot;
    SecretSlot sentinelSlot;
    const char* prefix; ///< Of its fields' object names.

    /// Adds the counter store to the spec if need be.
    [[nodiscard]] redis::ServerOptions& in(FleetSpec& spec) const;
    [[nodiscard]] QString name(const char* field) const { return QString(prefix) + field; }
};

inline constexpr ServerGroup mainServers{SecretSlot::Servers, SecretSlot::ServerSentinels, "servers"};
inline constexpr ServerGroup counterServers{SecretSlot::Counters, SecretSlot::CounterSentinels, "counters"};

} // namespace unread::ui
