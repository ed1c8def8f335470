// Joins the units' readers and writers to one AXI4 manager port, through the L2 cache.
// `invalidate_i` empties the cache, for when someone else has written memory.
// The two request_ready_o depend combinationally on their request_valid_i; no other output depends
// combinationally on an input.
module memory_port
  import rastrum_pkg::*;
  import axi_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           invalidate_i,
    input  logic           read_request_valid_i [Readers],
    output logic           read_request_ready_o [Readers],
    input  read_request_t  read_request_i       [Readers],
    output logic           read_reply_valid_o   [Readers],
    input  logic           read_reply_ready_i   [Readers],
    output read_reply_t    read_reply_o         [Readers],
    input  logic           write_request_valid_i[Writers],
    output logic           write_request_ready_o[Writers],
    input  write_request_t write_request_i      [Writers],
    output logic           write_reply_valid_o  [Writers],
    input  logic           write_reply_ready_i  [Writers],
    output write_reply_t   write_reply_o        [Writers],
    output logic           ar_valid_o,
    input  logic           ar_ready_i,
    output axi_address_t   ar_o,
    input  logic           r_valid_i,
    output logic           r_ready_o,
    input  axi_data_t      r_data_i,
    input  logic           r_last_i,
    output logic           aw_valid_o,
    input  logic           aw_ready_i,
    output axi_address_t   aw_o,
    output logic           w_valid_o,
    input  logic           w_ready_i,
    output axi_data_t      w_data_o,
    output axi_strobe_t    w_strobe_o,
    output logic           w_last_o,
    input  logic           b_valid_i,
    output logic           b_ready_o,
    output counter_t       l2_hits_count_o,
    output counter_t       l2_misses_count_o
);
  logic invalidate_q, written;
  write_request_t written_line;

  always_ff @(posedge clk_i) invalidate_q <= rst_ni && invalidate_i;

  read_port u_read_port (
      .request_valid_i(read_request_valid_i), .request_ready_o(read_request_ready_o),
      .request_i(read_request_i),
      .reply_valid_o(read_reply_valid_o), .reply_ready_i(read_reply_ready_i),
      .reply_o(read_reply_o),
      .invalidate_i(invalidate_q),
      .written_i(written), .written_line_i(written_line),
      .*
  );
  write_port u_write_port (
      .request_valid_i(write_request_valid_i), .request_ready_o(write_request_ready_o),
      .request_i(write_request_i),
      .reply_valid_o(write_reply_valid_o), .reply_ready_i(write_reply_ready_i),
      .reply_o(write_reply_o),
      .written_o(written), .written_line_o(written_line),
      .*
  );
endmodule
