@import dev.loci.web.*
@param MutedScreen page
@param PageWords say
@param Address here
@template.parts.briefTabs(here = here)
@for(var it : page.items())
  <article class="card beside" data-item tabindex="-1">
    <p>@if(it.address().isEmpty())${say.line(it.words(), 300)}@else<a data-open href="${it.address()}">${say.line(it.words(), 300)}</a>@endif</p>
    @template.parts.mute(id = it.id(), back = here.toString(), muted = true)
  </article>
@else
  @template.parts.empty(heading = "Nothing is muted", text = @`Mute a line of a brief or a receipt, and agents are never told it unasked. They can still search for it.`)
@endfor
