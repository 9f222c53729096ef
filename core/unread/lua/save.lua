-- Gives what lists hold, for the journal. Changes nothing.
--
-- Per list: its type, and "1" if the coming change drops its set.
-- Reply per list: {count, expiry, digest, image, size of a set that is too big for the image or 0}.

--#include lib/list.lua
--#include lib/image.lua

return eachList(2, function(list, dropsSet)
  list.lenient = true
  load(list)
  local withMembers = dropsSet == '1' or list.leftovers
  local paged = withMembers and list.size and list.size > INLINE_MEMBERS
  local digest = digestOf(list) .. (withMembers and list.size and call('SRANDMEMBER', list.setKey) or '')
  return { countOf(list), expiryOf(list), digest, imageOf(list, withMembers), paged and list.size or 0 }
end)
