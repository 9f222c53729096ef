#include "unread/schemes/scripts.h"

#include "lua_sources.h"

#include <algorithm>
#include <array>

namespace unread {

const Scripts& scripts() {
    using enum redis::Access;
    static const Scripts all{
        {lua::record, ReadWrite},     {lua::count, ReadOnly},    {lua::contains, ReadOnly},
        {lua::read, ReadWrite},       {lua::save, ReadOnly},     {lua::change, ReadWrite},
        {lua::restore, ReadWrite},    {lua::choose, ReadWrite},  {lua::lease, ReadWrite},
        {lua::announce, ReadWrite},   {lua::identify, ReadOnly}, {lua::retract, ReadWrite},
        {lua::counts, ReadOnly},      {lua::contents, ReadOnly}, {lua::mirror, ReadWrite},
        {lua::mirror, ReadOnly},      {lua::job_log, ReadWrite}, {lua::keep_record, ReadWrite},
        {lua::keep_record, ReadOnly}, {lua::types, ReadOnly},    {lua::scan_types, ReadOnly},
        {lua::has_keys, ReadOnly},    {lua::erase, ReadWrite},   {lua::rewrite, ReadWrite},
        {lua::has_module, ReadOnly},
    };
    return all;
}

std::string_view moduleCommandFor(const redis::Script& script) {
    const Scripts& all = scripts();
    const std::array<std::pair<const redis::Script*, std::string_view>, 5> commands{{{&all.record, "UR.RECORD"},
                                                                                     {&all.retract, "UR.RETRACT"},
                                                                                     {&all.read, "UR.READ"},
                                                                                     {&all.count, "UR.COUNT"},
                                                                                     {&all.counts, "UR.COUNTS"}}};
    const auto found = std::ranges::find_if(commands, [&](const auto& one) { return one.first == &script; });
    return found != commands.end() ? found->second : "";
}

} // namespace unread
