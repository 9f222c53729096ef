-- The arguments that every list script starts with.
--
--   ARGV[1]  any number, which is not used            ARGV[6]  cap
--   ARGV[2]  the keys of each list, one letter each   ARGV[7]  bits in a new filter
--   ARGV[3]  the fleet's default scheme               ARGV[8]  hashes in a new filter
--   ARGV[4]  retention, milliseconds                  ARGV[9]  its hash: sha1 or jedis-murmur
--   ARGV[5]  expiry: renew or fixed
--
-- The letters are "sbcpn" for a whole list: set, Bloom filter, counter, packed value, pin. Without "c" the
-- caller keeps the count elsewhere. "B" is another service's filter, and "t" is a staging key.
--
-- The nine may come as one argument, which a server takes in much faster: the byte 1; ARGV[1] and the retention in 8
-- bytes each, and cap, bits and hashes in 4, all big-endian; and the four words, each ended by a zero byte. A fifth
-- word, "again", marks a write whose first try may have been applied. It is then refused wherever a second could change
-- a count.

local call, sub = redis.call, string.sub

-- SETTINGS is the number of arguments that they take up.
local SETTINGS, retention, cap, newBits, newHashes, letters, defaultScheme, expiryName, hashName, again = 1
do
  local unpacked, version, after
  if #(ARGV[1] or '') > 32 then
    unpacked, version, retention, cap, newBits, newHashes, letters, defaultScheme, expiryName, hashName, after =
      pcall(struct.unpack, '>Bxxxxxxxxi8i4i4i4ssss', ARGV[1])
    again = unpacked and version == 1 and after <= #ARGV[1]
  end
  if not unpacked or version ~= 1 then
    SETTINGS, retention, cap = 9, tonumber(ARGV[4]), tonumber(ARGV[6])
    letters, defaultScheme, expiryName = ARGV[2], ARGV[3], ARGV[5]
    newBits, newHashes, hashName = ARGV[7], ARGV[8], ARGV[9]
  end
end
local renews = expiryName == 'renew'

if #ARGV < SETTINGS or not (retention and cap) or retention < 1 or cap < 2 or cap > 1000 then
  return redis.error_reply('BADARG the first nine arguments must be the settings')
end

-- "Now" is the server's, in Unix milliseconds, so that callers' clocks need not agree.
local serverTime = call('TIME')
local now = serverTime[1] * 1000 + serverTime[2] / 1000
now = now - now % 1
