// The whole GPU. The host offers the address and size of a command stream, and takes a completion
// when its results are in memory. Everything else goes through one AXI4 manager port.
// No output depends combinationally on an input.
module rastrum_gpu
  import rastrum_pkg::*;
  import axi_pkg::*;
(
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic            command_stream_valid_i,
    output logic            command_stream_ready_o,
    input  command_stream_t command_stream_i,
    output logic            completion_valid_o,
    input  logic            completion_ready_i,
    output completion_t     completion_o,
    output logic            ar_valid_o,
    input  logic            ar_ready_i,
    output axi_address_t    ar_o,
    input  logic            r_valid_i,
    output logic            r_ready_o,
    input  axi_data_t       r_data_i,
    input  logic            r_last_i,
    output logic            aw_valid_o,
    input  logic            aw_ready_i,
    output axi_address_t    aw_o,
    output logic            w_valid_o,
    input  logic            w_ready_i,
    output axi_data_t       w_data_o,
    output axi_strobe_t     w_strobe_o,
    output logic            w_last_o,
    input  logic            b_valid_i,
    output logic            b_ready_o,
    output counter_t        counters_o            [Counters],
    output counter_t        l2_hits_count_o,
    output counter_t        l2_misses_count_o
);
  logic read_valid[Readers], read_ready[Readers], data_valid[Readers], data_ready[Readers];
  read_request_t read[Readers];
  read_reply_t data[Readers];
  logic write_valid[Writers], write_ready[Writers], written_valid[Writers], written_ready[Writers];
  write_request_t write[Writers];
  write_reply_t written[Writers];

  pipeline u_pipeline (
      .read_request_valid_o(read_valid), .read_request_ready_i(read_ready), .read_request_o(read),
      .read_reply_valid_i(data_valid), .read_reply_ready_o(data_ready), .read_reply_i(data),
      .write_request_valid_o(write_valid), .write_request_ready_i(write_ready),
      .write_request_o(write),
      .write_reply_valid_i(written_valid), .write_reply_ready_o(written_ready),
      .write_reply_i(written),
      .*
  );
  memory_port u_memory_port (
      // The host may have written memory since the last command stream.
      .invalidate_i(command_stream_valid_i && command_stream_ready_o),
      .read_request_valid_i(read_valid), .read_request_ready_o(read_ready), .read_request_i(read),
      .read_reply_valid_o(data_valid), .read_reply_ready_i(data_ready), .read_reply_o(data),
      .write_request_valid_i(write_valid), .write_request_ready_o(write_ready),
      .write_request_i(write),
      .write_reply_valid_o(written_valid), .write_reply_ready_i(written_ready),
      .write_reply_o(written),
      .*
  );
endmodule
