-- Writes one member of the fleet's job log. Works on a full server, which is where rescues run.
--
-- KEYS[1] the log, a set. ARGV[1] "job" for an entry, "ask" for a request to its process, or "silence"; ARGV[2] its
-- name; ARGV[3] the body, or "" to withdraw it; ARGV[4] the log's lifetime in milliseconds; ARGV[5] how many it keeps.
-- A member is "1", its kind, the name, the time at which it was written and the body, with a space between them. The
-- one of kind "stamp" changes with every write. Reply: for an entry, the body of the request that awaited it, or nil.
local kind, name, body = ARGV[1], ARGV[2], ARGV[3]
local time = redis.call('TIME')
local now = string.format('%d', time[1] * 1000 + math.floor(time[2] / 1000))
local members = redis.call('SMEMBERS', KEYS[1])

-- A first write that cannot grow memory lets the others through.
redis.call('PEXPIRE', KEYS[1], ARGV[4])
local asked, kept, oldest, oldestTime = false, 0, nil, math.huge
for _, member in ipairs(members) do
  local itsKind, itsName, written, rest = string.match(member, '^1 (%l+) (%S+) (%d+) ()')
  if itsKind == 'ask' and kind == 'job' and itsName == name then
    asked = string.sub(member, rest)
    redis.call('SREM', KEYS[1], member)
  elseif itsKind == 'stamp' or (itsKind == kind and itsName == name) then
    redis.call('SREM', KEYS[1], member)
  elseif itsKind then
    kept = kept + 1
    if tonumber(written) < oldestTime then
      oldest, oldestTime = member, tonumber(written)
    end
  end
end
if body ~= '' then
  if kept >= tonumber(ARGV[5]) then
    redis.call('SREM', KEYS[1], oldest)
  end
  redis.call('SADD', KEYS[1], table.concat({ '1', kind, name, now, body }, ' '))
end
redis.call('SADD', KEYS[1], '1 stamp - ' .. now .. ' ' .. time[2])
redis.call('PEXPIRE', KEYS[1], ARGV[4])
return asked
