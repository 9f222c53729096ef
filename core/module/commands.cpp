// The module's commands. Each answers as the script of its name does, or gives nil and leaves the work to that script.
// A nil never comes after a change to what it stands for.
#include "module/request.h"
#include "module/rights.h"
#include "module/user_hash.h"
#include "unread/schemes/module_version.h"

#include <algorithm>
#include <unordered_set>

namespace unread::module {
namespace {

/// A message's state or whether the count fell, and the count.
using Answer = std::optional<std::pair<std::int64_t, std::int64_t>>;

/// Does one message or retraction. `apply` gives the state and whether it changed the list. After words that only the
/// scripts can judge, `leavesRest` keeps the call's later lists in order behind this one.
template <class Apply>
Answer changeList(const Request& request, const ListWords& words, const Apply& apply, bool& leavesRest) {
    const std::size_t typeBytes = words.type().text().size();
    const std::string_view id = words.argument(1);
    std::optional<Timestamp> at;
    leavesRest = leavesRest || typeBytes == 0 || typeBytes > 128 || id.empty() || id.size() > 1024 ||
                 !request.readTime(words.argument(2), at);
    if (leavesRest || words.hasOwnKeys()) {
        return std::nullopt;
    }
    UserHash user(request.server, words.userKey(), Hash::Access::Write, request.rules);
    auto list = user.isUsable(1) ? user.list(words.type()) : std::nullopt;
    // A pin matters only to a list that has nothing unread.
    if (!list || (list->value.count() == 0 && words.isPinned())) {
        return std::nullopt;
    }
    const auto [state, changed] = apply(list->value, timedFingerprintOf(id), at, request.rules);
    if (changed) {
        user.save(words.type(), *list);
    }
    return {{static_cast<std::int64_t>(state), list->value.count()}};
}

void replyWith(const Server& server, const Answer& answer) {
    if (answer) {
        server.replyArray(2);
        server.reply(answer->first);
        server.reply(answer->second);
    } else {
        server.replyNil();
    }
}

bool record(const Request& request) {
    bool leavesRest = false;
    for (std::size_t i = 0; i < request.size(); ++i) {
        const Answer answer = changeList(request, request[i], addMessage, leavesRest);
        if (request.size() == 1 && answer && answer->first >= 0) {
            request.server.reply(answer->first == 1 ? answer->second : -answer->second);
            break;
        }
        if (i == 0) {
            request.server.replyArray(request.size());
        }
        replyWith(request.server, answer);
    }
    return true;
}

bool retract(const Request& request) {
    bool leavesRest = false;
    request.server.replyArray(request.size());
    for (std::size_t i = 0; i < request.size(); ++i) {
        replyWith(request.server, changeList(request, request[i], retractMessage, leavesRest));
    }
    return true;
}

bool count(const Request& request) {
    if (request.size() != 1 || request[0].hasOwnKeys()) {
        return false;
    }
    const UserHash user(request.server, request[0].userKey(), Hash::Access::Read, request.rules);
    const auto list = user.isUsable(0) ? user.list(request[0].type()) : std::nullopt;
    if (list) {
        request.server.reply(list->value.count());
    }
    return list.has_value();
}

/// Some of one user's lists, by type.
using Lists = std::vector<std::pair<std::string, UserList>>;

/// Loads the request's lists from `first` to before `last`, which are one user's. If the last has the type "", the
/// user's other lists come before it. Empty if any is not ours to handle.
std::optional<Lists> loadLists(const Request& request, std::size_t first, std::size_t last, UserHash& user) {
    Lists lists;
    std::unordered_set<std::string_view> named;
    for (std::size_t i = first; i < last; ++i) {
        const std::string_view type = request[i].type().text();
        if (!named.insert(type).second || (type.empty() && i + 1 < last) || request[i].hasOwnKeys()) {
            return std::nullopt;
        }
        auto others = type.empty() ? user.fields() : Hash::Fields();
        auto own = user.list(request[i].type());
        if (!others || !own) {
            return std::nullopt;
        }
        for (auto& [name, field] : *others) {
            auto other = named.contains(name) ? std::nullopt : user.list(name, field);
            if (other) {
                lists.emplace_back(std::move(name), std::move(*other));
            } else if (!named.contains(name)) {
                return std::nullopt;
            }
        }
        lists.emplace_back(type, std::move(*own));
    }
    return lists;
}

bool counts(const Request& request) {
    std::vector<std::optional<std::vector<std::pair<std::string, std::int64_t>>>> users;
    std::size_t fieldsRead = 0;
    for (std::size_t first = 0, last = 1; first < request.size(); first = last++) {
        while (last < request.size() && request[last].userKey().text() == request[first].userKey().text()) {
            ++last;
        }
        auto& found = users.emplace_back();
        if (fieldsRead >= 2000) {
            continue; // The server has other work. The caller asks for this user again.
        }
        UserHash user(request.server, request[first].userKey(), Hash::Access::Read, request.rules);
        auto lists = user.isUsable(0) ? loadLists(request, first, last, user) : std::nullopt;
        if (!lists) {
            return false;
        }
        fieldsRead += lists->size();
        found.emplace();
        for (auto& [type, list] : *lists) {
            if (list.value.count() > 0) {
                found->emplace_back(std::move(type), list.value.count());
            }
        }
    }
    if (users.size() > 1) {
        request.server.replyArray(users.size());
    }
    for (const auto& found : users) {
        if (!found) {
            request.server.reply(0);
            continue;
        }
        request.server.replyArray(2 * found->size());
        for (const auto& [type, number] : *found) {
            request.server.reply(type);
            request.server.reply(number);
        }
    }
    return true;
}

bool read(const Request& request) {
    const ListWords first = request[0];
    std::optional<Timestamp> upTo;
    for (std::size_t i = 1; i < request.size(); ++i) {
        if (request[i].userKey().text() != first.userKey().text() || request[i].argument(1) != first.argument(1)) {
            return false;
        }
    }
    if (!request.readTime(first.argument(1), upTo) || first.isPinned()) {
        return false;
    }
    UserHash user(request.server, first.userKey(), Hash::Access::Write, request.rules);
    auto lists = user.isUsable(request.size()) ? loadLists(request, 0, request.size(), user) : std::nullopt;
    if (!lists) {
        return false;
    }
    // A read of all types leaves its marker and its own time to the field "".
    const bool ofAll = lists->back().first.empty();
    std::vector<std::int64_t> falls(request.size());
    for (std::size_t i = 0; i < lists->size(); ++i) {
        auto& [type, list] = (*lists)[i];
        const bool isNamed = i + 1 < request.size() || i + 1 == lists->size();
        const bool notesTime = !upTo && (type.empty() || !ofAll);
        const std::string before = list.matters() ? list.value.bytes() : "";
        if (before.empty() && isNamed && !upTo && !notesTime) {
            continue;
        }
        const std::int64_t unread = list.value.count();
        list.userMarker = std::max(list.userMarker, ofAll && !type.empty() ? upTo : std::nullopt);
        if (isNamed || !before.empty()) {
            markRead(list.value, upTo, notesTime, request.rules);
        }
        if (!list.matters() || list.value.bytes() != before) {
            user.save(OwnedWord(type).word(), list);
        }
        falls[std::min(i, falls.size() - 1)] += unread - list.value.count();
    }
    request.server.replyArray(falls.size());
    std::ranges::for_each(falls, [&](std::int64_t fall) { request.server.reply(fall); });
    return true;
}

/// Each list has `Width` arguments. Running out of memory ends the process, as it does anywhere else in the server.
template <bool (*Run)(const Request&), std::size_t Width, Hash::Access Needs>
int handle(Context* context, String** first, int number) noexcept {
    const Server server(context);
    const std::span<String* const> words(first, static_cast<std::size_t>(number));
    if (!server.namesKeys(Request::firstKey, Request::keyCountIn(words))) {
        const auto request = Request::parse(server, words, Width);
        if (!request || !callerMay(server, Needs, (*request)[0].userKey(), request->rules.now) || !Run(*request)) {
            server.replyNil();
        }
    }
    return 0;
}

} // namespace
} // namespace unread::module

// NOLINTNEXTLINE(readability-identifier-naming): the server looks for this name.
extern "C" __attribute__((visibility("default"))) int RedisModule_OnLoad(unread::module::Context* context) noexcept {
    using namespace unread::module;
    using enum Hash::Access;
    // A full server refuses messages, but takes reads and retractions, as it does from the scripts.
    const bool loaded = start(context, unread::moduleName, unread::moduleVersion) &&
                        addCommand(context, "ur.record", handle<record, 3, Write>, "write deny-oom") &&
                        addCommand(context, "ur.retract", handle<retract, 3, Write>, "write") &&
                        addCommand(context, "ur.read", handle<unread::module::read, 2, Write>, "write") &&
                        addCommand(context, "ur.count", handle<count, 1, Read>, "readonly") &&
                        addCommand(context, "ur.counts", handle<counts, 1, Read>, "readonly");
    return loaded ? 0 : 1;
}
