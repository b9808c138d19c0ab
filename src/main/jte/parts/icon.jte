@param dev.loci.web.Section section
!{String outline = switch (section) {
    case TODAY -> "M12 8a4 4 0 100 8 4 4 0 000-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.400 1.400M17.600 17.600L19 19M5 19l1.400-1.400M17.600 6.400L19 5";
    case ASK -> "M11 4a7 7 0 100 14 7 7 0 000-14M16 16l5 5";
    case LIBRARY -> "M4 4v16h4V4zM8 7v13h4V7zM14 7l4-1 3 13-4 1z";
    case BRIEFS -> "M6 3h9l4 4v14H6zM9 11h7M9 15h7M14 3v5h5";
    case DECISIONS -> "M12 3a9 9 0 100 18 9 9 0 000-18M8 12l3 3 5-6";
    case PALACE -> "M3 9l9-6 9 6zM6 9v9M12 9v9M18 9v9M4 18h16M2 21h20";
    case CONNECTIONS -> "M9 3v5M15 3v5M6 8h12v3a6 6 0 01-12 0zM12 17v4";
};}
<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${outline}"></path></svg>
