#include "unread/list_reader.h"
#include "unread/servers/list_call.h"
#include "unread/service/backend.h"

#include <algorithm>

namespace unread {
namespace {

class ShapeBackend : public Backend {
public:
    explicit ShapeBackend(Keyspace& keyspace) : keyspace_(keyspace) {}

    std::int64_t count(const ListId& list) override {
        const ListInfo info = ListReader(keyspace_).read(list);
        info.requireCount();
        return info.count.value_or(0);
    }

    bool contains(const ListId& list, std::string_view id) override {
        const Scheme shape = keyspace_.config().shape().value();
        const std::string stored = storedId(keyspace_.config(), shape, id);
        for (auto cursor = traitsOf(shape).listsIds ? std::optional<std::string>("0") : std::nullopt; cursor;) {
            const MemberPage page = ListReader(keyspace_).members(list, *cursor, 500);
            if (std::ranges::count(page.members, stored) > 0) {
                return true;
            }
            cursor = page.next;
        }
        return false;
    }

    std::vector<Result<Counts>> counts(std::span<const Reading> users) override {
        std::vector<std::string> names;
        std::ranges::transform(users, std::back_inserter(names), &Reading::user);
        std::vector<Result<Counts>> all;
        for (const Result<UserInfo>& user : ListReader(keyspace_).readUsers(names)) {
            all.push_back(attempt([&] {
                Counts counts;
                for (const ListInfo& list : user.value().lists) {
                    list.requireCount();
                    if (list.count > 0 && !list.misplaced) {
                        counts[list.id.type] = list.count.value_or(0);
                    }
                }
                return counts;
            }));
        }
        return all;
    }

    std::vector<Result<Recorded>> record(std::span<const Message* const> messages) override {
        return refusals<Recorded>(messages.size());
    }
    std::vector<Result<std::int64_t>> markRead(std::span<const Reading> readings) override {
        return refusals<std::int64_t>(readings.size());
    }
    std::vector<Result<Retracted>> retract(std::span<const Message* const> messages) override {
        return refusals<Retracted>(messages.size());
    }
    void erase(const Reading& /*lists*/) override { keyspace_.requireOurSchemes(); }

private:
    template <class Value>
    [[nodiscard]] std::vector<Result<Value>> refusals(std::size_t count) const {
        return std::vector<Result<Value>>(count, attempt([this] { keyspace_.requireOurSchemes(); }).error());
    }

    Keyspace& keyspace_;
};

} // namespace

std::unique_ptr<Backend> makeShapeBackend(Keyspace& keyspace) {
    return std::make_unique<ShapeBackend>(keyspace);
}

} // namespace unread
