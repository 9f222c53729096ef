#pragma once

#include "redis/names.h"

#include <QJsonObject>

namespace unread::ops {

/// Any key of a fleet.
struct KeyRef {
    std::string name{};
    std::string instance{}; ///< Where it was found. Empty to have it looked for.

    bool operator==(const KeyRef&) const = default;
};

/// "'a' and 'b'", or "5 keys".
[[nodiscard]] Phrase describeKeys(const std::vector<KeyRef>& keys);

enum class SetOperation : std::uint8_t { Union, Intersection, Difference };
inline constexpr EnumNames<SetOperation, 3> setOperationNames{"operation", {"union", "inter", "diff"}};

struct Combination {
    SetOperation operation = SetOperation::Union;
    std::vector<KeyRef> keys{}; ///< A difference is the first less all the others.

    /// "the union of 'a' and 'b'".
    [[nodiscard]] Phrase describe() const;

    bool operator==(const Combination&) const = default;
};

enum class KeyAction : std::uint8_t { Add, Remove, Delete, Store };
inline constexpr EnumNames<KeyAction, 4> keyActionNames{"action", {"add", "remove", "delete", "store"}};

/// What a job of the kind EditKeys is asked to do. Add and Remove count members, and the others count keys.
struct KeyEdit {
    KeyAction action = KeyAction::Add;
    std::vector<KeyRef> keys{};         ///< Only Delete takes more than one.
    std::vector<std::string> members{}; ///< For Add and Remove.
    std::optional<double> score{};      ///< For Add to a sorted set. Members that it has already take this score.
    Combination source{};               ///< For Store.
    bool overwrite = false;             ///< For Store. Without it, a name that is taken gives Busy.

    [[nodiscard]] bool ofMembers() const { return action == KeyAction::Add || action == KeyAction::Remove; }

    /// Throws InvalidInput.
    void validate() const;

    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] static KeyEdit fromJson(const QJsonObject& json);

    bool operator==(const KeyEdit&) const = default;
};

/// The shortest text that a server reads as that score.
[[nodiscard]] std::string formatScore(double score);
/// "2.5", "+3", "1e9" or "-inf". Throws InvalidInput for anything else.
[[nodiscard]] double parseScore(std::string_view text);

} // namespace unread::ops
