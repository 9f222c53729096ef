#pragma once

#include "unread/servers/type_scan.h"

namespace unread {

/// The types of a fleet that has none configured, from the registers that `lua/types.lua` keeps. Thread-safe.
class TypeRegister {
public:
    explicit TypeRegister(Keyspace& keyspace) : keyspace_(keyspace) {}

    /// Before lists of those types are started on those routes. If this fails, refresh() tries again.
    void note(const std::set<std::pair<redis::Place, std::string>>& lists);
    /// For a service: has at least the types of all that user's lists. Throws while that cannot be known.
    std::vector<std::string> of(std::string_view user);
    /// For each second in the background: reads the registers, and scans for a moment where it is given a turn.
    void refresh();

    /// For an operator, with plain reads. Scans for a few seconds unless writers keep the registers complete.
    KnownTypes look();
    /// Takes in types that an operator has named or come across.
    void remember(std::span<const std::string> types);
    /// The same, and adds them to the registers that exist, if that is allowed.
    void complete(std::span<const std::string> types);

private:
    using Names = std::set<std::string>;

    /// What is known of one shard's register.
    struct Copy {
        Names stored{};
        Names offered{};
        std::string stamp{};
        std::string position{};
        SteadyClock::time_point asked{};
        bool complete = false;
        bool full = false;
        std::optional<Error> failure{};
    };

    /// Where the register for lists in that place lies.
    redis::Place registerOf(redis::Place place);
    std::set<redis::Place> allRegisters();
    /// Gives the position to scan from, for each register that has given this process a turn.
    std::map<redis::Place, std::string> ask(const std::set<redis::Place>& registers, std::string_view role,
                                            std::optional<Millis> retryFor = Millis(100));
    /// Gives whether it had a turn.
    bool scan(const std::set<redis::Place>& registers);
    /// Gives the next position.
    std::string scanPage(redis::Place place, const std::string& position);
    void keep(const Names& types);
    /// Reads them plainly. Gives whether they all vouch for their shards.
    bool readRegisters();

    Keyspace& keyspace_;
    std::mutex mutex_;
    std::map<redis::Place, Copy> copies_;
    Names own_; ///< Those that this process has written or found, and so puts on every shard.
    Names all_;

    std::mutex looking_;
    std::optional<TypeScan> scan_;
    SteadyClock::time_point scanDue_;
    bool scanned_ = false;
};

} // namespace unread
