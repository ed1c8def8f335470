// A copy of the L2 cache's tags in which writes look for their line, so that they hold up no read.
// hit_o and slot_o depend combinationally on snoop_i and its address.
module l2_snoop_tags
  import rastrum_pkg::*;
  import l2_pkg::*;
(
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic            invalidate_i,
    input  logic            allocate_i,
    input  logic     [31:0] allocated_address_i,
    input  l2_way_t         allocated_way_i,
    input  logic            snoop_i,
    input  logic     [31:0] snooped_address_i,
    output logic            hit_o,
    output l2_slot_t        slot_o
);
  /*verilator inline_module*/
  typedef logic [L2CacheWays-1:0] ways_t;

  l2_tag_t tags[L2Sets][L2CacheWays];
  ways_t filled[L2Sets];
  logic [L2Sets-1:0] set_used_q;
  l2_set_t allocated_set, snooped_set;
  assign allocated_set = l2_set_of(allocated_address_i);
  assign snooped_set = l2_set_of(snooped_address_i);

  always_ff @(posedge clk_i) begin
    if (!rst_ni || invalidate_i) begin
      set_used_q <= '0;
    end else if (allocate_i) begin
      automatic ways_t others = set_used_q[allocated_set] ? filled[allocated_set] : '0;
      tags[allocated_set][allocated_way_i] <= l2_tag_of(allocated_address_i);
      filled[allocated_set] <= others | ways_t'(1) << allocated_way_i;
      set_used_q[allocated_set] <= 1'b1;
    end
  end

  always_comb begin
    {hit_o, slot_o} = '0;
    if (snoop_i && set_used_q[snooped_set]) begin
      for (int way = 0; way < L2CacheWays; way++) begin
        if (filled[snooped_set][way] &&
            tags[snooped_set][way] == l2_tag_of(snooped_address_i)) begin
          {hit_o, slot_o} = {1'b1, l2_slot_of(snooped_set, l2_way_t'(way))};
        end
      end
    end
  end
endmodule
