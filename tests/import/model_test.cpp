#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "sim/import/orbit.hpp"
#include "tests/import/importing.hpp"

namespace rastrum::test {
namespace {

namespace fs = std::filesystem;
using importer::Compression;
using testing::ElementsAre;
using testing::HasSubstr;
using Color = std::array<int, 3>;

/// A square in the plane z = 0 that faces +z: four corners, their coordinates, and what tests add.
constexpr const char* kGltf = R"({"asset": {"version": "2.0"},
  "buffers": [{"uri": "my%20square+1.bin", "byteLength": 80}],
  "bufferViews": [{"buffer": 0, "byteLength": 80}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}],
  "images": [{"uri": "a picture.tga"}], "textures": [{"source": 0}],
  "materials": [{"extensions": {"KHR_materials_unlit": {}}, "alphaMode": "OPAQUE",
    "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6,
    "material": 0}]}],
  "nodes": [{"mesh": 0}]})";
constexpr std::array<float, 20> kSquare{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1,
                                        1,  0,  0, 1, 1,  1, 1, 0, 0, 0};
constexpr Color kBackground{48, 53, 63};

class Models : public Importing {
 protected:
  Models() {
    save("my square+1.bin", {reinterpret_cast<const char*>(kSquare.data()), sizeof kSquare});
    save_picture("a picture.tga");
  }
  ~Models() override { fs::remove_all(folder_); }

  std::string save(const std::string& name, std::string_view contents) const {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << contents;
    return folder_ / name;
  }

  /// 8x8: red above, and green of the given alpha below.
  void save_picture(const std::string& name, char alpha = 0) const {
    std::string tga{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 8, 0, 32, 0x28};
    for (int i = 0; i < 64; ++i) {
      tga += i < 32 ? std::string{0, 0, '\xff', '\xff'} : std::string{0, '\xff', 0, alpha};
    }
    save(name, tga);
  }

  std::string gltf(std::initializer_list<std::pair<std::string, std::string>> edits = {}) const {
    std::string text = kGltf;
    for (const auto& [from, to] : edits) text.replace(text.find(from), from.size(), to);
    return save("model.gltf", text);
  }

  std::vector<driver::Image> frames(const std::string& path) {
    const std::string trace = folder_ / "model.rtrace";
    importer::import_file({.input = path, .output = trace, .model = options_});
    trace::Reader reader(trace);
    golden::Gpu gpu;
    driver::Driver driver(gpu);
    std::vector<driver::Image> images;
    while (const auto command = reader.next()) {
      const auto* end = std::get_if<api::EndFrame>(&*command);
      end != nullptr ? images.push_back(driver.frame(*end)) : driver.execute(*command);
    }
    return images;
  }

  static Color pixel(const driver::Image& image, int y) {
    const auto* texel = &image.rgba[4 * (y * image.width + image.width / 2)];
    return {texel[0], texel[1], texel[2]};
  }

  /// The colours of the square's upper and lower half.
  std::array<Color, 2> halves(const std::string& path) {
    const driver::Image image = frames(path).at(0);
    return {pixel(image, 9), pixel(image, 23)};
  }

  static auto near(Color color, int tolerance = 1) {
    return testing::Pointwise(testing::DoubleNear(tolerance), color);
  }

  fs::path folder_ = temporary(" models");
  importer::ModelOptions options_{.width = 32, .height = 32};
};

TEST_F(Models, TexturesStandUprightAndAlphaFollowsItsModeInEveryCompression) {
  for (const Compression compression : {Compression::kNone, Compression::kBc, Compression::kEtc}) {
    options_.compression = compression;
    const auto red = near({255, 0, 0}, 4);
    EXPECT_THAT(halves(gltf()), ElementsAre(red, near({0, 255, 0}, 4)));
    EXPECT_THAT(halves(gltf({{"OPAQUE", "MASK"}})), ElementsAre(red, near(kBackground)));
  }
}

TEST_F(Models, BlendingIsInLinearLight) {
  // 0.8 of (0.03, 0.035, 0.05), and 0.2 of green.
  save_picture("a picture.tga", 51);
  EXPECT_THAT(halves(gltf({{"OPAQUE", "BLEND"}}))[1], near({43, 131, 56}));
}

TEST_F(Models, ATextureTransformMovesThePicture) {
  const std::string moved = R"("index": 0, "extensions": {"KHR_texture_transform":
    {"offset": [0, 0.5]}})";
  EXPECT_THAT(halves(gltf({{R"("index": 0)", moved}})),
              ElementsAre(Color{0, 255, 0}, Color{255, 0, 0}));
}

TEST_F(Models, OnlyADoubleSidedSquareIsSeenFromBehind) {
  options_.orbit_frames = 2;
  EXPECT_THAT(pixel(frames(gltf()).at(1), 9), near(kBackground));
  const std::string both = gltf({{R"("alphaMode")", R"("doubleSided": true, "alphaMode")"}});
  EXPECT_EQ(pixel(frames(both).at(1), 9), (Color{255, 0, 0}));
}

TEST_F(Models, AMirroredNodeKeepsItsFront) {
  EXPECT_EQ(halves(gltf({{R"("mesh": 0)", R"("mesh": 0, "scale": [-1, 1, 1])"}}))[0],
            (Color{255, 0, 0}));
}

TEST_F(Models, JointsPlaceASkinnedMeshAndItsNodeDoesNot) {
  // Every vertex follows joint 1 alone, which turns the square upside down.
  save("skin.bin", std::string{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  const std::string skinned =
      gltf({{"80}]", R"(80}, {"uri": "skin.bin", "byteLength": 16}])"},
            {R"(0, "byteLength": 80})", R"(0, "byteLength": 80}, {"buffer": 1, "byteLength": 16})"},
            {R"("VEC2"})",
             R"("VEC2"}, {"bufferView": 1, "componentType": 5121, "count": 4, "type": "VEC4"})"},
            {R"("POSITION")", R"("JOINTS_0": 2, "WEIGHTS_0": 2, "POSITION")"},
            {R"("mesh": 0}])", R"("mesh": 0, "skin": 0, "rotation": [0, 1, 0, 0]}, {},
         {"rotation": [0, 0, 1, 0]}], "skins": [{"joints": [1, 2]}])"}});
  EXPECT_THAT(halves(skinned), ElementsAre(Color{0, 255, 0}, Color{255, 0, 0}));
}

TEST_F(Models, ANormalMapShadesLikeTheNormalThatItHolds) {
  // (-1, 2, 2) / 3, with x to the picture's right and y to its top.
  save("n.tga",
       std::string{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0} + "\xd4\xd4\x55");
  save("a.mtl", "newmtl flat\nKd 1 1 1\nnewmtl mapped\nKd 1 1 1\nnorm n.tga\n");
  const auto shade = [&](const char* material, const char* normal) {
    return halves(save("a.obj", fmt::format("mtllib a.mtl\nusemtl {}\nvn {}\nv -1 -1 0\nv 1 -1 0\n"
                                            "v 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                                            "f 1/1/1 2/2/1 3/3/1 4/4/1\n",
                                            material, normal)))[0];
  };
  EXPECT_THAT(shade("mapped", "0 0 1"), near(shade("flat", "-1 2 2")));
  EXPECT_THAT(shade("flat", "0 0 1"), testing::Not(near(shade("flat", "-1 2 2"), 10)));
}

TEST_F(Models, AnObjFromWindowsGivesTheSameFrameAsACleanOne) {
  const std::string square =
      "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
  save_picture("a.tga");
  save("a.mtl", "newmtl a\nKd 1 1 1\nmap_Kd a.tga\n");
  const std::string clean = save("a.obj", "mtllib a.mtl\nusemtl a\n" + square);
  // The light gives 0.62 N.L = 0.44, the sky 0.28 * 1.04, and the highlight 0.005: sRGB 222.
  EXPECT_NEAR(halves(clean)[0][0], 222, 2);
  EXPECT_NEAR(halves(clean)[1][1], 222, 2);

  save_picture("my things/Maps/the wall.tga");
  save("my things/my paints.mtl",
       "\xef\xbb\xbfnewmtl wall paint \r\nKd 1 1 1\r\nmap_Kd .\\maps\\The Wall.TGA \r\n"
       "newmtl wall trim\r\nKd 0 0 1\r\n");
  std::string text = "\xef\xbb\xbfmtllib my things\\my paints.mtl\nusemtl wall paint\n" + square;
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos; at += 2) {
    text.insert(at, "\r");
  }
  EXPECT_EQ(frames(save("My Model.OBJ", text)).at(0).rgba, frames(clean).at(0).rgba);
}

TEST_F(Models, FaultsAreNamed) {
  for (const auto& [from, to, cause] : std::vector<std::array<std::string, 3>>{
           {"my%20square+1.bin", "gone.bin", "gone.bin: cannot open"},
           {"a picture.tga", "gone.png", "gone.png: cannot open"},
           {"a picture.tga", "model.gltf", "model.gltf: not a whole PNG"},
           {"{", R"({"extensionsRequired": ["EXT_odd"],)", "requires the extension EXT_odd"},
           {"2.0", "1.0", "glTF 1.0 is not supported"},
           {"}]", "", "not valid glTF"},
           {R"("count": 4)", R"("count": 7)", "accessor 0: 7 elements from byte 0 do not fit"},
           {R"("count": 4)", R"("count": 3)", "accessor 1: 4 elements for 3 vertices"},
           {R"("mesh": 0)", R"("mesh": 3)", "there is no mesh 3"},
           {R"("mesh": 0)", R"("children": [0])", "its own ancestor"},
           {R"("mesh": 0)", "", "nothing to draw"}}) {
    EXPECT_THAT(refusal(gltf({{from, to}})), HasSubstr(cause));
  }
  const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  const std::string model = save("a.obj", "mtllib a.mtl\nusemtl a\n" + triangle);
  EXPECT_THAT(refusal(model), HasSubstr("a.mtl: cannot open"));
  save("a.mtl", "newmtl a\nmap_Kd maps\\gone.png\n");
  EXPECT_THAT(refusal(model), HasSubstr("maps/gone.png: cannot open"));
  EXPECT_THAT(refusal(save("b.obj", triangle + "f 1 2 3 9\n")), HasSubstr("the file lacks"));
}

TEST(Orbit, RotationsAreInterpolatedOnTheSphereAndReachChildren) {
  importer::Model model{.duration_seconds = 3};
  const float half = std::sqrt(0.5F);
  model.nodes = {
      {.rotations = {.times_seconds = {0, 3}, .values = {4, {0, 0, 0, 1, 0, 0, half, half}}}},
      {.parent = 0, .translation = {2, 0, 0, 0}}};
  // A third of a quarter turn about z.
  const glm::vec4 child = importer::Orbit(model, 3, 1, false).shot(1).nodes[1][3];
  EXPECT_NEAR(child.x, std::sqrt(3.0F), 1e-5);
  EXPECT_NEAR(child.y, 1, 1e-5);
}

TEST_F(Models, PublishedModelsFillTheViewWithoutLeavingIt) {
  const char* data = std::getenv("RASTRUM_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "RASTRUM_TEST_DATA is not set";
  const std::string models = std::string(data) + "/models/";
  options_ = {.width = 64, .height = 64, .orbit_frames = 2};
  for (const char* name :
       {"Box/Box.glb", "Fox/Fox.gltf", "SheenCloth/SheenCloth.gltf",
        "SimpleSparseAccessor/SimpleSparseAccessor.gltf", "TwoSidedPlane/TwoSidedPlane.gltf",
        "TextureSettingsTest/TextureSettingsTest.gltf", "VikingRoom/viking_room.obj"}) {
    double reach = 0;
    for (const driver::Image& image : frames(models + name)) {
      for (int i = 0; i < 64 * 64; ++i) {
        if (std::equal(kBackground.begin(), kBackground.end(), &image.rgba[4 * i])) continue;
        const auto [y, x] = std::div(i, 64);
        reach = std::max({reach, std::abs(x - 31.5), std::abs(y - 31.5)});
      }
    }
    EXPECT_THAT(reach, testing::AllOf(testing::Gt(24), testing::Lt(30))) << name;
  }
  EXPECT_EQ(frames(models + "Box/Box.glb")[0].rgba, frames(models + "Box/Box.gltf")[0].rgba);
  // Its sparse accessor raises vertex 8 from (1, 1, 0).
  const importer::Model sparse = importer::read_gltf(
      importer::InputFile(models + "SimpleSparseAccessor/SimpleSparseAccessor.gltf"));
  EXPECT_EQ(sparse.parts.at(0).attributes[importer::kPosition][8], glm::vec4(1, 2, 0, 1));
}

}  // namespace
}  // namespace rastrum::test
