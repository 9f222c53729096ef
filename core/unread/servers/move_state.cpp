#include "unread/servers/move_state.h"

namespace unread {
namespace {

/// Items between commas, each a name and numbers between colons.
class Rows {
public:
    struct Row {
        std::string name;
        std::array<std::int64_t, 3> numbers;
    };

    void add(std::string_view name, std::initializer_list<std::int64_t> numbers = {}) {
        text_ += (text_.empty() ? "" : ",") + percentEncoded(name, "%,:");
        for (const std::int64_t number : numbers) {
            text_ += ":" + std::to_string(number);
        }
    }
    [[nodiscard]] const std::string& text() const { return text_; }

    [[nodiscard]] static std::vector<Row> in(std::string_view text) {
        std::vector<Row> rows;
        for (const std::string_view item : text.empty() ? std::vector<std::string_view>() : split(text, ',')) {
            const auto parts = split(item, ':');
            Row& row = rows.emplace_back(Row{percentDecoded(parts.at(0)).value_or(""), {}});
            for (std::size_t i = 1; i < parts.size() && i <= row.numbers.size(); ++i) {
                row.numbers.at(i - 1) = parseNumber<std::int64_t>(parts[i]).value_or(0);
            }
        }
        return rows;
    }

private:
    std::string text_;
};

template <class Positions>
std::string positionsText(const Positions& positions) {
    Rows rows;
    for (const std::size_t position : positions) {
        rows.add(std::to_string(position));
    }
    return rows.text();
}

template <class Positions>
Positions positionsIn(std::string_view text) {
    Positions positions;
    for (const Rows::Row& row : Rows::in(text)) {
        positions.insert(positions.end(), parseNumber<std::size_t>(row.name).value_or(0));
    }
    return positions;
}

/// The plain fields, each with its name. `Move` is a MoveState, const or not.
template <class Move, class Visit>
void eachPlainField(Move& move, const Visit& visit) {
    visit("repeats", move.repeats);
    visit("from_layout", move.fromLayout);
    visit("from_addresses", move.fromAddresses);
    visit("to", move.to);
    visit("to_addresses", move.toAddresses);
    visit("began", move.began);
    visit("copier", move.copier);
    visit("copied", move.copied);
    visit("to_copy", move.toCopy);
    visit("leftovers", move.leftovers);
    visit("with_ids", move.withIds);
    visit("filled", move.filled);
    visit("dropped", move.dropped);
    visit("compared", move.compared);
    visit("different", move.different);
    visit("compared_at", move.comparedAt);
    visit("went_back", move.wentBack);
    visit("unsure", move.unsureWrites);
    visit("held_back", move.heldBack);
    for (const Side side : bothSides) {
        const std::string prefix = std::string(sideNames(side)) + "_";
        visit(prefix + "missed", move.sides[side].gaps.missedWrites);
        visit(prefix + "silent", move.sides[side].gaps.silentWriters);
        visit(prefix + "bypassed", move.sides[side].gaps.bypasses);
        visit(prefix + "wrong", move.sides[side].wrong);
    }
}

// What is zero, false or unknown has an empty text, and is left out.

std::string fieldText(bool value) {
    return value ? "yes" : "";
}
std::string fieldText(std::int64_t value) {
    return value == 0 ? "" : std::to_string(value);
}
std::string fieldText(const std::optional<std::int64_t>& value) {
    return value ? std::to_string(*value) : "";
}
std::string fieldText(Timestamp value) {
    return fieldText(unixMillis(value));
}
std::string fieldText(const std::string& value) {
    return value;
}

void readField(std::string_view text, bool& value) {
    value = !text.empty();
}
void readField(std::string_view text, std::int64_t& value) {
    value = parseNumber<std::int64_t>(text).value_or(0);
}
void readField(std::string_view text, std::optional<std::int64_t>& value) {
    value = parseNumber<std::int64_t>(text);
}
void readField(std::string_view text, Timestamp& value) {
    value = Timestamp(Millis(parseNumber<std::int64_t>(text).value_or(0)));
}
void readField(std::string_view text, std::string& value) {
    value = text;
}

} // namespace

Fields fieldsOf(const MoveState& move) {
    Rows from;
    for (const std::string& name : move.from) {
        from.add(name);
    }
    Rows counted;
    for (const auto& [writer, faults] : move.counted) {
        counted.add(writer, {faults.missed.old, faults.missed.fresh, faults.unsure});
    }
    Fields fields{{"phase", std::string(movePhaseNames(move.phase))},
                  {"shares", positionsText(move.shares)},
                  {"from", from.text()},
                  {"counted", counted.text()}};
    eachPlainField(move, [&](const std::string& name, const auto& value) { fields[name] = fieldText(value); });
    for (const Side side : bothSides) {
        Rows marks;
        for (const ServerMark& mark : move.sides[side].marks) {
            marks.add(mark.run, {mark.evictions, mark.flushes, mark.commands});
        }
        fields[std::string(sideNames(side)) + "_marks"] = marks.text();
        fields[std::string(sideNames(side)) + "_lost"] = positionsText(move.sides[side].lostForGood);
    }
    std::erase_if(fields, [](const auto& field) { return field.second.empty(); });
    return fields;
}

std::optional<MoveState> moveIn(Fields& fields) {
    const auto phase = movePhaseNames.find(fields["phase"]);
    if (!phase) {
        return std::nullopt;
    }
    MoveState move{.phase = *phase,
                   .shares = positionsIn<std::vector<std::size_t>>(fields["shares"]),
                   .from = settingItems(fields["from"])};
    for (const auto& [writer, numbers] : Rows::in(fields["counted"])) {
        move.counted[writer] = {{numbers[0], numbers[1]}, numbers[2]};
    }
    eachPlainField(move, [&](const std::string& name, auto& value) { readField(fields[name], value); });
    move.heldBack = move.heldBack || move.holdsBack();
    if (move.comparedAt == Timestamp()) {
        // A compare without a time is no evidence.
        move.compared.reset();
        move.different = 0;
    }
    for (const Side side : bothSides) {
        const std::string name(sideNames(side));
        for (const auto& [run, numbers] : Rows::in(fields[name + "_marks"])) {
            move.sides[side].marks.push_back({run, numbers[0], numbers[1], numbers[2]});
        }
        move.sides[side].lostForGood = positionsIn<std::set<std::size_t>>(fields[name + "_lost"]);
    }
    return move;
}

bool leadsFrom(const MoveState& move, const SharedSettings& settings, std::size_t shards) {
    Fields fields = fieldsIn(move.fromLayout);
    const auto theirs = attempt([&] { return settingsIn(fields); });
    return theirs.ok() && layoutDistance(settings, shards, theirs.value(),
                                         parseNumber<std::size_t>(fields["shards"]).value_or(0)) == 0;
}

bool listsAreShared(Keyspace& old, Keyspace& fresh, std::span<const std::size_t> shares, std::string_view user) {
    const std::size_t place = shares.empty() ? 0 : fresh.client().route(user).place;
    return place < shares.size() && shares[place] == old.client().route(user).place + std::size_t{1};
}

} // namespace unread
