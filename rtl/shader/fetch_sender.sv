// Sends one fetch at a time, a quad a cycle, and says where the texels that come back belong.
// sources_i follows fetch_i by a cycle. texels_ready_o depends combinationally on texels_token_i.
module fetch_sender
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    output logic         busy_o,
    input  logic         fetch_valid_i,
    input  fetch_t       fetch_i,
    input  threads_t     awake_i,
    input  sources_t     sources_i,
    output logic         read_o,
    output column_read_t read_address_o,
    input  column_t      column_i,
    output logic         samples_valid_o,
    input  logic         samples_ready_i,
    output sample_quad_t samples_o,
    input  logic         texels_valid_i,
    output logic         texels_ready_o,
    input  token_e       texels_token_i,
    output logic         write_o,
    output fetch_tag_t   tag_o
);
  /*verilator inline_module*/
  fetch_t fetch_q;
  fetch_literal_t literal;
  sources_t sources_q;
  threads_t unsent_q;
  logic [3:0] quad_q;
  logic active_q, takes_sources_q, masks_q, tags_q, push_q, samples_room, tags_room, tag_valid;
  logic is_data, skips;
  fetch_tag_t tag_q;
  sample_quad_t sample_q;

  assign literal = fetch_q.literal;
  assign busy_o = active_q || fetch_valid_i;
  assign is_data = fetch_q.token == TokenData;
  // An empty quad takes a cycle too, or the sender could overtake the instruction before the fetch.
  assign skips = active_q && is_data && unsent_q[3:0] == 0;
  assign read_o = active_q && !skips && samples_room && (tags_room || !is_data);
  assign read_address_o = '{fetch_q.slot, quad_q, fetch_q.registers};
  assign texels_ready_o = texels_token_i != TokenData || tag_valid;
  assign write_o = texels_valid_i && texels_token_i == TokenData && tag_valid;

  always_ff @(posedge clk_i) begin
    if (masks_q) begin
      for (int i = 0; i < 4; i++) begin
        for (int lane = 0; lane < 4; lane++) begin
          sample_q.coordinate[i][lane] <= column_i[i][lane] & sources_q.mask[i] ^ sources_q.flip[i];
        end
      end
      {sample_q.offset, sample_q.operation, sample_q.sampler, sample_q.lanes, sample_q.token} <= {
        literal.offset, literal.operation, literal.sampler, tag_q.lanes, fetch_q.token
      };
    end
    push_q <= masks_q;
    masks_q <= read_o;
    tags_q <= read_o && is_data;
    if (takes_sources_q) begin
      if (is_data) sources_q <= sources_i;
      else sources_q <= '0;
    end
    if (read_o || skips) begin
      automatic threads_t rest = unsent_q >> 4;
      tag_q <= '{
          rest == 0, '{fetch_q.slot, quad_q, fetch_q.destination}, literal.write_mask, unsent_q[3:0]
      };
      unsent_q <= rest;
      quad_q <= quad_q + 1'b1;
      active_q <= rest != 0;
    end
    takes_sources_q <= fetch_valid_i;
    if (fetch_valid_i) begin
      OneFetchAtATime_A : assert (!active_q || !rst_ni);
      fetch_q  <= fetch_i;
      unsent_q <= fetch_i.token == TokenData ? awake_i : '0;
      quad_q   <= '0;
      active_q <= 1'b1;
    end
    if (!rst_ni) {active_q, masks_q, tags_q, push_q} <= '0;
  end

  stream_queue #(
      .item_t(sample_quad_t),
      .Depth (ShaderCoreSamplesDepth)
  ) u_samples (
      .clk_i,
      .rst_ni,
      .room_o (samples_room),
      .claim_i(read_o),
      .push_i (push_q),
      .item_i (sample_q),
      .valid_o(samples_valid_o),
      .ready_i(samples_ready_i),
      .item_o (samples_o)
  );

  stream_queue #(
      .item_t(fetch_tag_t),
      .Depth (FetchTags)
  ) u_tags (
      .clk_i,
      .rst_ni,
      .room_o (tags_room),
      .claim_i(read_o && is_data),
      .push_i (tags_q),
      .item_i (tag_q),
      .valid_o(tag_valid),
      .ready_i(write_o),
      .item_o (tag_o)
  );
endmodule
