@param dev.loci.model.CodeState state
@if(state != null)<span class="tag ${state.state().toString()}">${state.inWords()}</span>@endif
