#include "support/key_fixture.h"

namespace unread::test {
namespace {

ops::JobReport runJournalled(ops::Fleet& fleet, const ops::JobSpec& spec) {
    ops::Journal journal;
    ops::JobControl control;
    return ops::runJob(fleet, spec, &journal, control);
}

} // namespace

redis::Reply callByKey(ops::Fleet& fleet, const Texts& words) {
    redis::Client& client = fleet.keyspace().client();
    return client.call(client.route(words.at(1)), redis::Command{words.at(0)}.addAll(std::span(words).subspan(1)));
}

void fillSet(ops::Fleet& fleet, const std::string& key, std::int64_t count) {
    for (std::int64_t next = 0; next < count;) {
        Texts words{"SADD", key};
        while (next < count && words.size() < 10'000) {
            words.push_back(std::to_string(next++));
        }
        callByKey(fleet, words);
    }
}

Texts sortedMembers(ops::Fleet& fleet, const std::string& key) {
    Texts members = callByKey(fleet, {"SMEMBERS", key}).texts();
    std::ranges::sort(members);
    return members;
}

Texts namesOf(std::span<const ops::Member> members) {
    Texts names;
    std::ranges::transform(members, std::back_inserter(names), &ops::Member::bytes);
    return names;
}

ops::JobReport editKeys(ops::Fleet& fleet, ops::KeyEdit edit) {
    return runJournalled(fleet, {.kind = ops::JobKind::EditKeys, .keyEdit = std::move(edit)});
}

ops::JobReport undoKeyEdit(ops::Fleet& fleet, const ops::JobReport& done) {
    return runJournalled(fleet, {.kind = ops::JobKind::Undo, .undoes = done.id});
}

} // namespace unread::test
