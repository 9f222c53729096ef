#include "unread/schemes/scripts.h"

#include "lua_sources.h"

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
    };
    return all;
}

} // namespace unread
