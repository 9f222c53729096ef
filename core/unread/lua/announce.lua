-- Renews or withdraws a writer's announcement. Works on a full server, where operators need it most.
--
-- KEYS[1] the set of announcements. ARGV[1] the writer's last one or "", ARGV[2] the fields of its new one, ARGV[3] how
-- long that lasts in milliseconds, or 0 to withdraw. A member is "1", the time at which it ends and the fields, with a
-- space between them. Reply: the member that now stands, or nil.
--
-- While a move is open, an announcement that has ended stays in the set, since its writer may have left the two fleets
-- apart. One that followed the move, missed nothing and withdrew does not stay.
--
-- One more member tells an audit when a writer last withdrew, since its users may have read until then.
local MOVE_IS_OPEN, KEPT_FOR = '0 9999999999999 move', 7 * 86400000

local key, last, fields, lifetime = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- Writers call often, so that an announcement that was evicted is soon back. Most calls find nothing to write.
local ends, lastFields = string.match(last, '^1 (%d+) (.*)$')
local fresh = lifetime > 0 and lastFields == fields and ends - now > lifetime * 5 / 6
if fresh and redis.call('SISMEMBER', key, last) == 1 then
  return last
end

-- A first write that cannot grow memory lets the others through.
if redis.call('SREM', key, last) == 0 and last ~= '' then
  -- After a failover or a lost reply the server has another of this writer's, which would seem to be a second writer.
  local token = string.match(' ' .. last .. ' ', ' token=%x+ ')
  for _, member in ipairs(token and redis.call('SMEMBERS', key) or {}) do
    if string.find(member .. ' ', token, 1, true) then
      redis.call('SREM', key, member)
    end
  end
end
local phase = string.match(' ' .. fields, ' phase=(%a+)')
if phase == 'finished' then
  redis.call('SREM', key, MOVE_IS_OPEN)
elseif lifetime > 0 and (phase == 'copying' or phase == 'switched') then
  redis.call('SADD', key, MOVE_IS_OPEN)
end
local open = redis.call('SISMEMBER', key, MOVE_IS_OPEN) == 1
-- Goes on while most of what it draws has ended.
for _ = 1, 32 do
  local removed = 0
  for _, member in ipairs(redis.call('SRANDMEMBER', key, 8)) do
    if tonumber(string.match(member, '^%d+ (%d+) ') or 0) < now - (open and KEPT_FOR or 0) then
      removed = removed + redis.call('SREM', key, member)
    end
  end
  if removed < 4 then
    break
  end
end

if lifetime == 0 then
  if open and (not phase or string.find(fields, 'missed=[1-9]') or string.find(fields, 'unsure=[1-9]')) then
    redis.call('SADD', key, string.format('1 %d %s left=yes', now, fields))
  end
  for _, earlier in ipairs(redis.call('SSCAN', key, 0, 'MATCH', '0 * left', 'COUNT', 200)[2]) do
    redis.call('SREM', key, earlier)
  end
  redis.call('SADD', key, string.format('0 %d left', now + KEPT_FOR))
  if redis.call('SCARD', key) == 1 then
    redis.call('PEXPIRE', key, KEPT_FOR)
  end
  return false
end
local member = string.format('1 %d %s', now + lifetime, fields)
redis.call('SADD', key, member)
-- The volatile policies would evict a set that has a lifetime.
redis.call('PERSIST', key)
return member
