// The shape of the L2 cache. A line's set is the low bits of its number; a slot is a set's way.
package l2_pkg;
  import rastrum_pkg::*;

  localparam bit HasL2 = L2CacheSizeBytes != 0;
  localparam int L2Sets = HasL2 ? L2CacheSizeBytes / LineBytes / L2CacheWays : 1;
  localparam int L2Slots = L2Sets * L2CacheWays;

  typedef logic [(L2Sets > 1 ? $clog2(L2Sets) : 1)-1:0] l2_set_t;
  typedef logic [(L2CacheWays > 1 ? $clog2(L2CacheWays) : 1)-1:0] l2_way_t;
  typedef logic [(L2Slots > 1 ? $clog2(L2Slots) : 1)-1:0] l2_slot_t;
  typedef logic [31-$clog2(LineBytes*L2Sets):0] l2_tag_t;

  function automatic l2_set_t l2_set_of(logic [31:0] address);
    return l2_set_t'(address / LineBytes % L2Sets);
  endfunction

  function automatic l2_tag_t l2_tag_of(logic [31:0] address);
    return l2_tag_t'(address / (LineBytes * L2Sets));
  endfunction

  function automatic l2_slot_t l2_slot_of(l2_set_t set_index, l2_way_t way);
    return l2_slot_t'(32'(set_index) * L2CacheWays + 32'(way));
  endfunction
endpackage
