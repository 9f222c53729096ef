// Every key name suggests the few templates that could have made it. The commonest of those are scored by how much of
// the names they explain: fixed words and a small vocabulary of types count for a template, and separators left
// inside the user count against it. The best set or filter template then picks companions that share its types.
// A shape's template stands alone.

#include "ops/settings/template_guess.h"

#include <algorithm>

namespace unread::ops {
namespace {

constexpr std::size_t mostLeadingWords = 4;
constexpr std::size_t mostTrailingWords = 2;
constexpr std::size_t mostKeyWords = 16;
constexpr std::size_t mostScoredTemplates = 60;
/// How much more a template counts if it has a word that unread counters are usually filed under.
constexpr double tellingWeight = 50;
constexpr std::string_view impliedType = "unread";

using Words = std::vector<std::string_view>;

std::ptrdiff_t digitsIn(std::string_view word) {
    return std::ranges::count_if(word, [](char c) { return c >= '0' && c <= '9'; });
}

bool looksLikeId(std::string_view word) {
    return digitsIn(word) >= 4;
}

bool canBeFixed(std::string_view word) {
    return digitsIn(word) <= 1 && digitsIn(word) < std::ssize(word);
}

/// A dot separates only where it is the first separator, since users are often mail addresses.
Words wordsOf(std::string_view key) {
    constexpr std::string_view withDot = ".:|/#_-,;= {}[]";
    const auto first = key.find_first_of(withDot);
    const auto separators = first != std::string_view::npos && key[first] == '.' ? withDot : withDot.substr(1);
    Words words;
    for (auto at = key.find_first_not_of(separators); at != std::string_view::npos;) {
        const auto end = std::min(key.find_first_of(separators, at), key.size());
        words.push_back(key.substr(at, end - at));
        at = key.find_first_not_of(separators, end);
    }
    return words;
}

bool isTelling(std::string_view pattern, KeyKind kind) {
    return namesUnreadData(pattern) || std::ranges::any_of(wordsOf(pattern), [&](std::string_view word) {
               const std::string lower = lowered(word);
               const auto holds = [&](std::initializer_list<std::string_view> parts) {
                   return std::ranges::any_of(parts, [&](auto part) { return lower.find(part) != std::string::npos; });
               };
               return (kind == KeyKind::Filter && (lower == "bf" || holds({"bloom"}))) ||
                      (kind == KeyKind::Counter && holds({"cnt", "count"}));
           });
}

/// Adds the templates in which `middle`, a run of the key's words, is the user and perhaps the type.
void suggestAround(std::string_view key, std::span<const std::string_view> middle, std::set<std::string>& patterns) {
    const std::string before(key.begin(), middle.front().begin());
    const std::string after(middle.back().end(), key.end());
    if (!before.empty() || !after.empty()) {
        patterns.insert(before + "<user>" + after);
    }
    for (std::size_t left = 0; left + 1 < middle.size(); ++left) {
        // Between them lies a separator, or a fixed word as in `user:7:type:trade`.
        for (std::size_t right = left + 1; right < middle.size() && right <= left + 2; ++right) {
            if (right == left + 1 || canBeFixed(middle[left + 1])) {
                const std::string_view between(middle[left].end(), middle[right].begin());
                patterns.insert(std::string(before).append("<user>").append(between).append("<type>").append(after));
                patterns.insert(std::string(before).append("<type>").append(between).append("<user>").append(after));
            }
        }
    }
}

std::set<std::string> templatesBehind(std::string_view key) {
    const Words words = wordsOf(key);
    std::set<std::string> patterns;
    if (words.size() > mostKeyWords || key.find_first_of("<>") != std::string_view::npos || printable(key) != key) {
        return patterns;
    }
    for (std::size_t lead = 0; lead < words.size() && lead <= mostLeadingWords; ++lead) {
        for (std::size_t trail = 0; lead + trail < words.size() && trail <= mostTrailingWords; ++trail) {
            suggestAround(key, std::span(words).subspan(lead, words.size() - lead - trail), patterns);
            if (!canBeFixed(words[words.size() - 1 - trail])) {
                break;
            }
        }
        if (!canBeFixed(words[lead])) {
            break;
        }
    }
    return patterns;
}

struct Candidate {
    KeyKind kind = KeyKind::Set;
    std::string pattern{};
    std::set<std::string> types{}; ///< Empty without `<type>`.
    bool telling = false;
    double score = 0;
};

/// A type may hold the separator, as in `unread_7_order_paid`. Then one word seems to end all its users.
void regainTypeWords(std::string_view pattern, bool userFirst, std::vector<KeyTemplate::Match>& matches) {
    const auto open = pattern.find('>') + 1;
    const std::string between(pattern.substr(open, pattern.rfind('<') - open));
    const KeyTemplate nearestWord(userFirst ? "<user>" + between + "<type>" : "<type>" + between + "<user>");
    std::map<std::string, std::vector<KeyTemplate::Match*>> byType;
    for (auto& match : matches) {
        byType[match.type].push_back(&match);
    }
    for (const auto& [type, group] : byType) {
        std::set<std::string> longer;
        std::vector<KeyTemplate::Match> moved;
        for (const auto* match : group) {
            const auto inner = nearestWord.match(match->user);
            if (!inner || digitsIn(inner->type) > 0) {
                break;
            }
            moved.push_back({inner->user, nearestWord.expand(inner->type, type)});
            longer.insert(moved.back().type);
        }
        if (moved.size() == group.size() && longer.size() == 1 && group.size() >= 4) {
            for (std::size_t i = 0; i < group.size(); ++i) {
                *group[i] = moved[i];
            }
        }
    }
}

Candidate scored(KeyKind kind, const std::string& pattern, const Words& keys) {
    Candidate candidate{.kind = kind, .pattern = pattern, .telling = isTelling(pattern, kind)};
    const KeyTemplate shape(pattern);
    const bool userFirst = pattern.find("<user>") < pattern.find("<type>");
    std::vector<KeyTemplate::Match> matches;
    for (const auto key : keys) {
        if (auto match = shape.match(key); match && !looksLikeId(match->type)) {
            matches.push_back(std::move(*match));
        }
    }
    std::set<std::string> users;
    if (shape.hasType()) {
        regainTypeWords(pattern, userFirst, matches);
        for (const auto& match : matches) {
            candidate.types.insert(match.type);
            users.insert(match.user);
        }
    }
    const bool typeIsAFixedWord =
        candidate.types.size() == 1 && (pattern.starts_with("<type>") || isTelling(*candidate.types.begin(), kind));
    if (candidate.types.size() > mostTypes || typeIsAFixedWord) {
        return candidate;
    }
    const double fixedWords = static_cast<double>(wordsOf(pattern).size()) - (shape.hasType() ? 2 : 1);
    const double fewTypes = static_cast<double>(users.size()) /
                            static_cast<double>(std::max<std::size_t>(1, users.size() + candidate.types.size()));
    for (const auto& match : matches) {
        const double type =
            !shape.hasType() ? 0 : (digitsIn(match.type) > 0 ? 0.1 : 1) * fewTypes + (userFirst ? 0.03 : 0);
        candidate.score += 0.5 + 0.8 * fixedWords + type - (wordsOf(match.user).size() > 1 ? 0.4 : 0);
    }
    return candidate;
}

std::vector<Candidate> candidatesFor(KeyKind kind, const Words& keys) {
    std::map<std::string, double> votes;
    for (const auto key : keys) {
        for (const auto& pattern : templatesBehind(key)) {
            ++votes[pattern];
        }
    }
    std::vector<std::pair<double, std::string>> ranked;
    ranked.reserve(votes.size());
    for (const auto& [pattern, count] : votes) {
        ranked.emplace_back(count * (isTelling(pattern, kind) ? tellingWeight : 1), pattern);
    }
    std::ranges::sort(ranked, std::greater());
    ranked.resize(std::min(ranked.size(), mostScoredTemplates));
    std::vector<Candidate> candidates;
    for (const auto& [count, pattern] : ranked) {
        if (auto candidate = scored(kind, pattern, keys); candidate.score > 0) {
            candidates.push_back(std::move(candidate));
        }
    }
    return candidates;
}

double weightOf(const Candidate& candidate) {
    return candidate.score * (candidate.telling ? tellingWeight : 1);
}

/// Whether both could be keys of one service's lists.
bool belongTogether(const Candidate& anchor, const Candidate& other) {
    if (anchor.types.empty() || other.types.empty()) {
        return anchor.types.empty() && other.types.empty() && other.telling;
    }
    const auto shared = std::ranges::count_if(other.types, [&](const auto& t) { return anchor.types.contains(t); });
    return 2 * shared > std::min(std::ssize(anchor.types), std::ssize(other.types));
}

using Family = std::map<KeyKind, const Candidate*>;

Family familyOf(const Candidate& anchor, const std::vector<Candidate>& all) {
    Family family{{anchor.kind, &anchor}};
    if (anchor.kind != KeyKind::Set && anchor.kind != KeyKind::Filter) {
        return family;
    }
    // Sets and filters may serve different types, and then only the counters tie them together.
    for (const KeyKind kind : {KeyKind::Counter, anchor.kind == KeyKind::Set ? KeyKind::Filter : KeyKind::Set}) {
        const Candidate* best = nullptr;
        for (const Candidate& other : all) {
            const auto taken = [&](const auto& member) { return member.second->pattern == other.pattern; };
            const auto related = [&](const auto& member) { return belongTogether(*member.second, other); };
            if (other.kind == kind && std::ranges::none_of(family, taken) && std::ranges::any_of(family, related) &&
                (best == nullptr || weightOf(other) > weightOf(*best))) {
                best = &other;
            }
        }
        if (best != nullptr) {
            family[kind] = best;
        }
    }
    if (!family.contains(KeyKind::Counter)) {
        family.erase(KeyKind::Filter);
    }
    return family;
}

/// Without a telling word, only sets or filters in several types suggest unread lists: `follows:7` does not.
bool couldAnchor(const Candidate& candidate) {
    if (candidate.kind != KeyKind::Set && candidate.kind != KeyKind::Filter) {
        return namesUnreadData(candidate.pattern) && (candidate.kind != KeyKind::Hash || candidate.types.empty());
    }
    return candidate.telling || (candidate.types.size() > 1 && candidate.pattern.find("<type>") > 0);
}

std::optional<KeyKind> kindSuggestedBy(const SampledKey& key) {
    for (const KeyKind kind : {KeyKind::Set, KeyKind::SortedSet, KeyKind::List}) {
        if (key.redisType == redisTypeOf(kind)) {
            return kind;
        }
    }
    if (key.holdsInteger) {
        return key.redisType == redisTypeOf(KeyKind::Hash) ? KeyKind::Hash : KeyKind::Counter;
    }
    return key.binary ? std::optional(KeyKind::Filter) : std::nullopt;
}

} // namespace

bool namesUnreadData(std::string_view name) {
    return std::ranges::any_of(
        std::array{"unread", "unseen", "badge", "dedup"},
        [lower = lowered(name)](const char* word) { return lower.find(word) != std::string::npos; });
}

std::optional<TemplateGuess> guessTemplates(std::span<const SampledKey> sample) {
    const KeyLayout own;
    std::map<KeyKind, Words> keys;
    for (const SampledKey& key : sample) {
        if (const auto kind = kindSuggestedBy(key); kind && !own.parse(key.name)) {
            keys[*kind].emplace_back(key.name);
        }
    }
    std::vector<Candidate> all;
    for (const auto& [kind, names] : keys) {
        std::ranges::move(candidatesFor(kind, names), std::back_inserter(all));
    }
    Family best;
    double bestWeight = 0;
    for (const Candidate& anchor : all) {
        const Family family = couldAnchor(anchor) ? familyOf(anchor, all) : Family();
        double weight = 0;
        for (const auto& [kind, member] : family) {
            weight += weightOf(*member) * static_cast<double>(family.size());
        }
        if (weight > bestWeight) {
            best = family;
            bestWeight = weight;
        }
    }
    if (best.empty()) {
        return std::nullopt;
    }
    TemplateGuess guess;
    std::set<std::string> types;
    for (const auto& [kind, member] : best) {
        guess.templates.patterns[kind] = member->pattern;
        types.insert(member->types.begin(), member->types.end());
    }
    if (types.size() > mostTypes) {
        return std::nullopt;
    }
    guess.types.assign(types.begin(), types.end());
    if (guess.types.empty() && !best.contains(KeyKind::Hash)) {
        guess.types.emplace_back(impliedType);
    }
    return guess;
}

} // namespace unread::ops
