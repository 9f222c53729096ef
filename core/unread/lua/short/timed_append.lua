-- Records the commonest message of all, and returns: a lone one with a new id, which is the newest in a timed list that
-- has only messages and is under the cap. The field's head then stays as it is, and the message is appended. Otherwise
-- `firstFields` has what was read. This runs before any function is built, so it spells out lib/timed_format.lua.

--#include lib/arguments.lua

local messages, firstFields = #KEYS / 5
local usualCall = letters == 'sbcpn' and #ARGV == SETTINGS + 3 * messages and messages % 1 == 0 and not again
if usualCall and defaultScheme == 'timed' and #ARGV == 4 and retention <= 21 * 86400000 then
  local KEYS, ARGV, try, read, byte = KEYS, ARGV, redis.pcall, struct.unpack, string.byte
  firstFields = try('HMGET', KEYS[4], ARGV[2], '')
  local field, forAll, id, time = firstFields[1], firstFields[2], ARGV[3], ARGV[4]
  local held = field and (#field - 21) / 8 or 0
  if held >= 1 and held < cap and held % 1 == 0 and id ~= '' and #id <= 1024 then
    local format, upper, kept, marker, others, oldest = read('>BI6I5I6I3xxxxI4', field)
    local at, passed, top = time == '' and now or tonumber(time), now - retention, 2 * upper + 1
    local step, a, b, c, d = retention / 64 + -(retention / 64) % 1, byte(field, -4, -1)
    if format == 1 and kept == retention and others == 0 and at and at % 1 == 0 and at <= now + 300000 and
      upper == at + -(at + retention) % step and (marker == 0 or marker > passed) and
      (not forAll or (#forAll == 12 or #forAll == 29) and byte(forAll) == 1 and
        read('>I6', forAll, #forAll == 12 and 2 or 13) <= marker) and
      top - (top - oldest) % 4294967296 > 2 * (marker == 0 and passed or marker) + 1 and
      top - (top - (((a * 256 + b) * 256 + c) * 256 + d)) % 4294967296 <= 2 * at + 1 then
      local item = struct.pack('>I4I4', tonumber(sub(redis.sha1hex(id), 1, 8), 16),
        (2 * at + (time == '' and 1 or 0)) % 4294967296)
      if not string.find(field, sub(item, 1, 4), 22, true) and try('EXISTS', KEYS[1], KEYS[2], KEYS[3]) == 0 and
        try('HSET', KEYS[4], ARGV[2], field .. item) == 0 then
        return held + 1
      end
    end
  end
end
