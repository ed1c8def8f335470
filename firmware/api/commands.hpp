#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "firmware/api/commands_generated.h"

// Each command is a plain struct with the fields and defaults of commands.fbs, which describes
// them: `api::Draw{.primitive = api::Primitive::Lines, .count = 2}`.
namespace rastrum::api {

using wire::BlendEquation;
using wire::BlendFactor;
using wire::Compare;
using wire::ComponentType;
using wire::Cull;
using wire::Face;
using wire::Filter;
using wire::Format;
using wire::LogicOp;
using wire::MipFilter;
using wire::PolygonMode;
using wire::Primitive;
using wire::Query;
using wire::Stage;
using wire::StencilOp;
using wire::Swizzle;
using wire::Target;
using wire::Wrap;

using CreateResource = wire::CreateResourceT;
using DestroyResource = wire::DestroyResourceT;
using Upload = wire::UploadT;
using ReadBack = wire::ReadBackT;
using CreateShader = wire::CreateShaderT;
using DestroyShader = wire::DestroyShaderT;
using SetShader = wire::SetShaderT;
using SetConstants = wire::SetConstantsT;
using SetTexture = wire::SetTextureT;
using SetVertexAttribute = wire::SetVertexAttributeT;
using SetIndexBuffer = wire::SetIndexBufferT;
using SetColorTarget = wire::SetColorTargetT;
using SetDepthTarget = wire::SetDepthTargetT;
using SetViewport = wire::SetViewportT;
using SetScissor = wire::SetScissorT;
using SetClipPlane = wire::SetClipPlaneT;
using SetPolygonStipple = wire::SetPolygonStippleT;
using SetRasterizer = wire::SetRasterizerT;
using SetAlphaTest = wire::SetAlphaTestT;
using SetDepthTest = wire::SetDepthTestT;
using SetStencilTest = wire::SetStencilTestT;
using SetBlend = wire::SetBlendT;
using SetBlendColor = wire::SetBlendColorT;
using Draw = wire::DrawT;
using Clear = wire::ClearT;
using Blit = wire::BlitT;
using Copy = wire::CopyT;
using EndFrame = wire::EndFrameT;
using SetUniformBlock = wire::SetUniformBlockT;
using SetStreamOutput = wire::SetStreamOutputT;
using SetMultisample = wire::SetMultisampleT;
using SetQuery = wire::SetQueryT;
using Timestamp = wire::TimestampT;
using SetRenderCondition = wire::SetRenderConditionT;

/// In the order of the schema's union.
using Command =
    std::variant<CreateResource, DestroyResource, Upload, ReadBack, CreateShader, DestroyShader,
                 SetShader, SetConstants, SetTexture, SetVertexAttribute, SetIndexBuffer,
                 SetColorTarget, SetDepthTarget, SetViewport, SetScissor, SetClipPlane,
                 SetPolygonStipple, SetRasterizer, SetAlphaTest, SetDepthTest, SetStencilTest,
                 SetBlend, SetBlendColor, Draw, Clear, Blit, Copy, EndFrame, SetUniformBlock,
                 SetStreamOutput, SetMultisample, SetQuery, Timestamp, SetRenderCondition>;

/// "Draw", "SetBlend". An enum value's name is, for example, `wire::EnumNameWrap(wrap)`.
std::string_view name(const Command& command);

/// The hash in a ReadBack: XXH3, 64 bits.
std::uint64_t hash_bytes(std::span<const std::uint8_t> bytes);

}  // namespace rastrum::api
