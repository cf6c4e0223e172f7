// Times CGAL's exact triangular expansion, for benches/peers.rs.
//
// Reads the floor's edges and the eyes from standard input, each list after its length. Then, for
// every further line, prepares the map and computes every polygon, and answers with one line: the
// CPU seconds to prepare, the CPU seconds for all the eyes, and the sum of the areas.

#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arr_trapezoid_ric_point_location.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <ctime>
#include <iostream>
#include <string>
#include <vector>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Point = Kernel::Point_2;
using Segment = Kernel::Segment_2;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;
using Visibility = CGAL::Triangular_expansion_visibility_2<Arrangement>;

static double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

static Point read_point() {
  double x = 0, y = 0;
  std::cin >> x >> y;
  return {x, y};
}

static double area(Arrangement::Face_handle face) {
  double twice = 0;
  const auto first = face->outer_ccb();
  auto edge = first;
  do {
    const Point &from = edge->source()->point(), &to = edge->target()->point();
    twice += CGAL::to_double(from.x()) * CGAL::to_double(to.y()) -
             CGAL::to_double(from.y()) * CGAL::to_double(to.x());
  } while (++edge != first);
  return twice / 2;
}

static void run(const std::vector<Segment> &edges, const std::vector<Point> &eyes) {
  double start = cpu_seconds();
  Arrangement floor;
  CGAL::insert_non_intersecting_curves(floor, edges.begin(), edges.end());
  Visibility visibility(floor);
  const double preparing = cpu_seconds() - start;

  // CGAL's quickest way to find an eye's face. Building it is left out of the preparation.
  const CGAL::Arr_trapezoid_ric_point_location<Arrangement> locator(floor);
  // From a bare point to a polygon with coordinates, as fogline is timed.
  double areas = 0;
  start = cpu_seconds();
  for (const Point &eye : eyes) {
    Arrangement::Face_const_handle face;
    if (!CGAL::assign(face, CGAL::Object(locator.locate(eye)))) {
      continue;
    }
    Arrangement polygon;
    areas += area(visibility.compute_visibility(eye, face, polygon));
  }
  const double querying = cpu_seconds() - start;
  std::cout << preparing << ' ' << querying << ' ' << areas << std::endl;
}

int main() {
  std::size_t count = 0;
  std::vector<Segment> edges;
  for (std::cin >> count; count > 0; --count) {
    const Point from = read_point();
    edges.emplace_back(from, read_point());
  }
  std::vector<Point> eyes;
  for (std::cin >> count; count > 0; --count) {
    eyes.push_back(read_point());
  }
  std::cout.precision(17);
  for (std::string word; std::cin >> word;) {
    run(edges, eyes);
  }
}
