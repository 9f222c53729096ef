#include "ops/jobs/work_item.h"

#include <algorithm>
#include <utility>

namespace unread::ops {

std::pair<std::string_view, std::string_view> partsOf(const ItemName& name) {
    if (const auto* list = std::get_if<ListId>(&name)) {
        return {list->user, list->type};
    }
    if (const auto* member = std::get_if<MemberItem>(&name)) {
        return {member->key, member->member};
    }
    return {std::get<KeyItem>(name).key, ""};
}

const std::string& WorkItem::key() const {
    return std::holds_alternative<MemberItem>(name) ? std::get<MemberItem>(name).key : std::get<KeyItem>(name).key;
}

ListRemark WorkItem::asRemark(const std::string& instance) const {
    const auto [first, second] = partsOf(name);
    return {{std::string(first), std::string(second)}, instance, remark, totals().failed > 0};
}

JobTotals WorkItem::totals() const {
    const auto one = [](bool counts) { return counts ? 1 : 0; };
    return {.matched = 1,
            .changed = one(state == ItemState::Changed),
            .skipped = one(state == ItemState::Skipped || state == ItemState::Waiting),
            .waiting = one(state == ItemState::Waiting),
            .failed = one(state == ItemState::Failed || state == ItemState::Lost),
            .bytesFreed = state == ItemState::Changed ? bytesFreed : 0};
}

void WorkItem::settle(ItemState outcome, Phrase why) {
    // A list that fails in flight may have changed, so its saved state is kept for an undo.
    const bool failedInFlight = outcome == ItemState::Failed && state == ItemState::InFlight;
    if (outcome != ItemState::Changed && !failedInFlight) {
        saved.reset();
    }
    state = outcome;
    remark = std::move(why);
}

void WorkItem::noteError(const Error& error) {
    if (error.kind() == ErrorKind::OutcomeUnknown) {
        state = ItemState::InFlight;
    } else if (error.kind() != ErrorKind::Unreachable) {
        settle(ItemState::Failed);
    } else if (state == ItemState::Pending) {
        saved.reset();
    }
    remark = error.phrase();
}

void WorkItem::reopen() {
    if (!open() && state != ItemState::Lost) {
        // An undo's item saves nothing, and can always tell whether it has been carried out.
        state = saved || origin != 0 || state == ItemState::Changed ? ItemState::InFlight : ItemState::Pending;
    }
}

void Chunk::append(Chunk other) {
    appended.emplace_back(other.id, items.size());
    std::ranges::move(other.items, std::back_inserter(items));
}

std::vector<std::pair<std::int64_t, std::span<const WorkItem>>> Chunk::parts() const {
    std::vector<std::pair<std::int64_t, std::span<const WorkItem>>> all{{id, items}};
    for (const auto& [other, first] : appended) {
        all.back().second = all.back().second.first(all.back().second.size() - (items.size() - first));
        all.emplace_back(other, std::span(items).subspan(first));
    }
    return all;
}

ItemKey Chunk::keyOf(const WorkItem& item) const {
    const std::int64_t position = &item - items.data();
    ItemKey key = id * mostItems + position;
    for (const auto& [other, first] : appended) {
        key = std::cmp_less(position, first) ? key : other * mostItems + position - static_cast<std::int64_t>(first);
    }
    return key;
}

std::vector<WorkItem*> itemsWhere(Items items, const std::function<bool(const WorkItem&)>& keep) {
    std::vector<WorkItem*> kept;
    std::ranges::copy_if(items, std::back_inserter(kept), [&](const WorkItem* item) { return keep(*item); });
    return kept;
}

std::vector<ListId> listsOf(Items items) {
    std::vector<ListId> lists;
    std::ranges::transform(items, std::back_inserter(lists), &WorkItem::list);
    return lists;
}

JobTotals totalsOf(std::span<const WorkItem> items) {
    JobTotals sum;
    for (const WorkItem& item : items) {
        sum.add(item.totals());
    }
    return sum;
}

std::vector<WorkItem*> Chunk::openItems() {
    std::vector<WorkItem*> open;
    for (WorkItem& item : items) {
        if (item.open()) {
            open.push_back(&item);
        }
    }
    return open;
}

} // namespace unread::ops
