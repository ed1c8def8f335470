// The shape of the L2 cache. A line's set is the low bits of its number; a slot is a set's way.
package l2_pkg;
  import rastrum_pkg::*;

  localparam bit HasL2 = L2CacheSizeBytes != 0;
  localparam int L2Sets = HasL2 ? L2CacheSizeBytes / LineBytes / L2CacheWays : 1;
  localparam int L2Slots = L2Sets * L2CacheWays;

  typedef logic [(L2Slots > 1 ? $clog2(L2Slots) : 1)-1:0] l2_slot_t;

  typedef struct packed {
    logic [LineBytes-1:0]      mask;
    logic [LineBytes-1:0][7:0] bytes;
  } l2_update_t;
endpackage
