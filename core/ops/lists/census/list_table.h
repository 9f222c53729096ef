#pragma once

#include "ops/lists/census/list_row.h"

#include <deque>
#include <memory>
#include <unordered_map>

namespace unread::ops {

/// Millions of lists, most in 16 bytes each, with every user's name stored once. A user's lists follow each other.
/// ListTableBuilder makes one.
class ListTable {
public:
    using Index = std::uint32_t;

    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] ListRow operator[](Index index) const { return unpacked(rows_[index], userOf(index)); }

    /// Users are numbered from 0 in the order in which they were met.
    [[nodiscard]] std::size_t userCount() const { return users_.size(); }
    [[nodiscard]] Index userOf(Index index) const { return rows_[index].link; }
    [[nodiscard]] std::string_view userName(Index user) const;
    /// How many users have a list with at least that count.
    [[nodiscard]] std::int64_t usersWithCountOf(std::int64_t least) const;
    /// The lists of one user.
    [[nodiscard]] std::vector<Index> listsOf(std::string_view user) const;

private:
    friend class ListTableBuilder;

    static constexpr Index none = UINT32_MAX;
    static constexpr std::uint32_t lastNameNumber = 1023;

    struct Row {
        Index link; ///< Its user. While the table is being built: the same user's row before this one.
        std::uint32_t type : 10;
        std::uint32_t instance : 10;
        std::uint32_t scheme : 4; ///< Or `unusualRow`, and `figures` is then its place in `unusual_`.
        std::uint32_t flags : 8;
        std::uint64_t figures;
    };

    struct User {
        std::uint32_t block : 20;
        std::uint32_t typeBits : 12; ///< One for each of their lists' types, so that a new list seldom needs a search.
        std::uint16_t offset;
        std::uint16_t length;
        Index row; ///< The first. While the table is being built: the last.
    };

    /// Grows without copying. A deque's small blocks would lie among the scan's passing allocations, and pin them.
    template <class Item>
    class Blocks {
    public:
        [[nodiscard]] std::size_t size() const { return size_; }
        const Item& operator[](std::size_t i) const { return blocks_[i / perBlock][i % perBlock]; }
        Item& operator[](std::size_t i) { return blocks_[i / perBlock][i % perBlock]; }
        void add(const Item& item) {
            if (size_++ % perBlock == 0) {
                blocks_.emplace_back().reserve(perBlock);
            }
            blocks_.back().push_back(item);
        }

    private:
        static constexpr std::size_t perBlock = 1U << 16U;
        std::vector<std::vector<Item>> blocks_;
        std::size_t size_ = 0;
    };

    /// Numbers the distinct texts of a column.
    struct Names {
        std::deque<std::string> texts;
        std::unordered_map<std::string, std::uint32_t> numbers;

        std::uint32_t last = 0;

        std::uint32_t intern(std::string_view text);
    };

    /// A list with a problem, or with figures that do not fit a Row.
    struct Unusual {
        ListInfo list;
        std::string instance;
    };

    /// It leaves the link to the caller.
    [[nodiscard]] Row packed(const ListInfo& list, const ListRow& row);
    [[nodiscard]] ListRow unpacked(const Row& row, Index user) const;
    /// Where `userSlots_` has that user, or would have.
    [[nodiscard]] std::size_t slotOf(std::string_view name) const;

    Blocks<Row> rows_;
    Blocks<std::uint64_t> largeFigures_;
    Blocks<User> users_;
    std::deque<std::string> nameBlocks_;
    std::vector<Index> userSlots_ = std::vector<Index>(1024, none); ///< Open addressing, by the hash of the name.
    Names types_;
    Names instances_;
    std::vector<std::shared_ptr<const Unusual>> unusual_;
};

} // namespace unread::ops
