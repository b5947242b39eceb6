// Weighted least squares for a polynomial in two variables, small enough to live in registers.
#pragma once

#include "Core/Portability.h"

#include <array>
#include <cmath>

namespace cudafilters::curvature
{

// Terms are ordered by degree: 1, u, v, u², uv, v², u³, … So the fit of a lower degree is a
// leading block of the same factorisation, and comes almost free.

inline constexpr int HighestDegree = 4;

CF_HOST_DEVICE constexpr int TermsUpTo(int degree)
{
  return (degree + 1) * (degree + 2) / 2;
}

/// The same as a constant, which GCC needs before it will unroll a loop.
template <int Degree>
inline constexpr int TermCount = TermsUpTo(Degree);

/// The place of u^(degree − powerOfV) v^powerOfV.
CF_HOST_DEVICE constexpr int TermAt(int degree, int powerOfV)
{
  return TermsUpTo(degree - 1) + powerOfV;
}

CF_HOST_DEVICE constexpr int DegreeOf(int term)
{
  return (term >= TermsUpTo(0)) + (term >= TermsUpTo(1)) + (term >= TermsUpTo(2)) +
    (term >= TermsUpTo(3));
}

CF_HOST_DEVICE constexpr int PowerOfV(int term)
{
  return term - TermAt(DegreeOf(term), 0);
}

template <int Degree>
using Coefficients = std::array<float, TermsUpTo(Degree)>;

/// Each term at (u, v), times a factor.
template <int Degree>
CF_HOST_DEVICE Coefficients<Degree> Monomials(float u, float v, float factor)
{
  Coefficients<Degree> terms{ factor };
  CF_UNROLL
  for (int degree = 1; degree <= Degree; ++degree)
  {
    CF_UNROLL
    for (int j = 0; j < Degree; ++j)
    {
      if (j < degree)
      {
        terms[TermAt(degree, j)] = u * terms[TermAt(degree - 1, j)];
      }
    }
    terms[TermAt(degree, degree)] = v * terms[TermAt(degree - 1, degree - 1)];
  }
  return terms;
}

/// Fits two sets of values at once. The variables should have unit variance.
template <int Degree>
class LeastSquares
{
public:
  static constexpr int Terms = TermsUpTo(Degree);

  /// The normal equations' entries repeat, so only the distinct ones are summed.
  struct Sums
  {
    Coefficients<2 * Degree> moments{};
    Coefficients<Degree> first{};
    Coefficients<Degree> second{};

    CF_HOST_DEVICE void Add(float u, float v, float weight, float firstValue, float secondValue)
    {
      const Coefficients<2 * Degree> terms = Monomials<2 * Degree>(u, v, weight);
      CF_UNROLL
      for (int k = 0; k < TermCount<2 * Degree>; ++k)
      {
        moments[k] += terms[k];
      }
      CF_UNROLL
      for (int k = 0; k < Terms; ++k)
      {
        first[k] += firstValue * terms[k];
        second[k] += secondValue * terms[k];
      }
    }
  };

  /// A Cholesky factorisation. It drops the terms from `usable` on, those with too high a power of
  /// v, and those that the points cannot tell from earlier ones.
  CF_HOST_DEVICE LeastSquares(const Sums& sums, int usable, int highestPowerOfV)
  {
    constexpr float leastRelativePivot = 1e-5F;
    constexpr float leastPivot = 1e-6F;
    // On four rows of points that lie askew, rounding can lift an open quartic term over that test.
    constexpr float ridge = 1e-5F;
    CF_UNROLL
    for (int row = 0; row < Terms; ++row)
    {
      CF_UNROLL
      for (int column = 0; column < Terms; ++column)
      {
        if (column > row)
        {
          continue;
        }
        const int powerOfV = PowerOfV(row) + PowerOfV(column);
        const float entry = sums.moments[TermAt(DegreeOf(row) + DegreeOf(column), powerOfV)];
        const float rest = entry - RowDot(row, column, column);
        if (column < row)
        {
          factor_[At(row, column)] = rest * factor_[At(column, column)];
        }
        else
        {
          const bool keep = row < usable && PowerOfV(row) <= highestPowerOfV &&
            rest > leastRelativePivot * entry + leastPivot * sums.moments[0];
          factor_[At(row, row)] =
            keep ? 1 / std::sqrt(rest + (DegreeOf(row) == 4 ? ridge * entry : 0)) : 0;
        }
      }
    }
    first_ = Forward<Degree>(sums.first);
    second_ = Forward<Degree>(sums.second);
  }

  CF_HOST_DEVICE bool Keeps(int term) const { return factor_[At(term, term)] > 0; }

  template <int Lower>
  CF_HOST_DEVICE Coefficients<Lower> First() const
  {
    return Backward<Lower>(first_);
  }

  template <int Lower>
  CF_HOST_DEVICE Coefficients<Lower> Second() const
  {
    return Backward<Lower>(second_);
  }

  /// A diagonal entry of the inverse of the normal equations' matrix.
  template <int Lower, int Term>
  CF_HOST_DEVICE float InverseAt() const
  {
    Coefficients<Lower> unit{};
    unit[Term] = 1;
    const Coefficients<Lower> column = Forward<Lower>(unit);
    float squares = 0;
    CF_UNROLL
    for (int k = Term; k < TermCount<Lower>; ++k)
    {
      squares += column[k] * column[k];
    }
    return squares;
  }

private:
  CF_HOST_DEVICE static constexpr int At(int row, int column)
  {
    return row * (row + 1) / 2 + column;
  }

  CF_HOST_DEVICE float RowDot(int a, int b, int length) const
  {
    float sum = 0;
    CF_UNROLL
    for (int k = 0; k < Terms; ++k)
    {
      if (k < length)
      {
        sum += factor_[At(a, k)] * factor_[At(b, k)];
      }
    }
    return sum;
  }

  template <int Lower>
  CF_HOST_DEVICE Coefficients<Lower> Forward(Coefficients<Lower> values) const
  {
    CF_UNROLL
    for (int row = 0; row < TermCount<Lower>; ++row)
    {
      CF_UNROLL
      for (int k = 0; k < TermCount<Lower>; ++k)
      {
        if (k < row)
        {
          values[row] -= factor_[At(row, k)] * values[k];
        }
      }
      values[row] *= factor_[At(row, row)];
    }
    return values;
  }

  template <int Lower>
  CF_HOST_DEVICE Coefficients<Lower> Backward(const Coefficients<Degree>& values) const
  {
    Coefficients<Lower> solution{};
    CF_UNROLL
    for (int column = TermCount<Lower> - 1; column >= 0; --column)
    {
      float rest = values[column];
      CF_UNROLL
      for (int k = 0; k < TermCount<Lower>; ++k)
      {
        if (k > column)
        {
          rest -= factor_[At(k, column)] * solution[k];
        }
      }
      solution[column] = rest * factor_[At(column, column)];
    }
    return solution;
  }

  // Every loop above has a constant length and a test inside, so that both compilers unroll it.
  std::array<float, Terms*(Terms + 1) / 2> factor_{}; ///< by rows; the diagonal is inverted
  Coefficients<Degree> first_{};
  Coefficients<Degree> second_{};
};

} // namespace cudafilters::curvature
