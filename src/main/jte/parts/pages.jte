@import dev.loci.web.*
@param Paging paging
@param Address here
@if(paging.pages() > 1)
  <nav class="pages" aria-label="Pages">
    @if(paging.page() > 1)
      <a href="${here.without("page").toString()}">First</a>
      <a class="button" rel="prev" href="${here.with("page", paging.page() - 1).toString()}">← Previous</a>
    @endif
    <span>Page ${paging.page()} of ${paging.pages()}</span>
    @if(paging.page() < paging.pages())
      <a class="button" rel="next" href="${here.with("page", paging.page() + 1).toString()}">Next →</a>
      <a href="${here.with("page", paging.pages()).toString()}">Last</a>
    @endif
  </nav>
@endif
